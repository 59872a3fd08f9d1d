#include "scene/pool.h"

#include "base/array.h"
#include "base/resource.h"

#include <string.h>
#include <sys/param.h>

/* The slabs grow to the size of a huge page. */
enum { FIRST_SLAB_SIZE = 1 << 12, LARGEST_SLAB_SIZE = 2 << 20 };

/* The blocks of one size. */
typedef struct {
    Array(void *) unused;
    char *slab;
    size_t slab_size, taken_size;
} Shelf;

struct Pool {
    Resource resource;
    Shelf shelves[64]; /* by the power of two */
    Array(void *) slabs;
};

static void destroy(Resource *resource)
{
    Pool *pool = (Pool *)resource;
    for (size_t i = 0; i < COUNT_OF(pool->shelves); i++)
        array_free(&pool->shelves[i].unused);
    array_each (slab, &pool->slabs)
        free(*slab);
    array_free(&pool->slabs);
    free(pool);
}

Pool *pool_new(void)
{
    return memory_copy(&(Pool){.resource = RESOURCE(destroy)}, 1, sizeof(Pool));
}

static int power_for(size_t size)
{
    return size > 1 ? 64 - __builtin_clzll(size - 1) : 0;
}

void *pool_take(Pool *pool, size_t size)
{
    Shelf *shelf = &pool->shelves[power_for(size)];
    size = (size_t)1 << power_for(size);
    if (shelf->unused.count > 0)
        return shelf->unused.items[--shelf->unused.count];
    if (shelf->taken_size == shelf->slab_size) {
        shelf->slab_size = MAX(size, MIN(MAX(2 * shelf->slab_size, FIRST_SLAB_SIZE), LARGEST_SLAB_SIZE));
        shelf->slab = memory_aligned(shelf->slab_size, 1);
        shelf->taken_size = 0;
        array_push(&pool->slabs, shelf->slab);
    }
    shelf->taken_size += size;
    return shelf->slab + shelf->taken_size - size;
}

void pool_give_back(Pool *pool, void *block, size_t size)
{
    Shelf *shelf = &pool->shelves[power_for(size)];
    if (block)
        array_push(&shelf->unused, block);
}

void *pool_grown(Pool *pool, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count > 0 ? 2 * count : 2;
    void *grown = pool_take(pool, *capacity * item_size);
    if (count > 0)
        memcpy(grown, items, count * item_size);
    pool_give_back(pool, items, count * item_size);
    return grown;
}
