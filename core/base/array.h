/* Growing arrays of any type. A zeroed one is empty; `count = 0` empties one and keeps its memory.
 * The macros take a pointer to the array and may evaluate their arguments more than once. */
#pragma once

#include "base/memory.h"

#include <stdlib.h>

#define Array(Type)                                                                                                    \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

static inline void *array_grown(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (__builtin_expect(needed <= *capacity && items, 1))
        return items;
    *capacity = needed > 2 * *capacity ? needed + 8 : 2 * *capacity + 8;
    return memory_resize(items, *capacity, item_size);
}

/* Makes room for `total` items. This and the next two may move the items. */
#define array_reserve(array, total)                                                                                    \
    ((array)->items = array_grown((array)->items, &(array)->capacity, (total), sizeof(__typeof__(*(array)->items))))

/* Appends `added` unset items and gives a pointer to the first. */
#define array_extend(array, added)                                                                                     \
    (array_reserve(array, (array)->count + (added)), (array)->count += (added),                                        \
     (array)->items + (array)->count - (added))

#define array_push(array, ...)                                                                                         \
    (array_reserve(array, (array)->count + 1), (array)->items[(array)->count++] = __VA_ARGS__)

#define array_last(array) (&(array)->items[(array)->count - 1])

#define array_each(item, array)                                                                                        \
    for (__typeof__(*(array)->items) *item = (array)->items; (item) && (item) < (array)->items + (array)->count;       \
         (item)++)

#define array_free(array) (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)
