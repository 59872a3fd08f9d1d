#include "scene/pool.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/resource.h"

struct Pool {
    Resource resource;
    Arena arena;
    Array(void *) unused[64]; /* by the power of two */
};

static void destroy(Resource *resource)
{
    Pool *pool = (Pool *)resource;
    arena_free(&pool->arena);
    for (size_t i = 0; i < COUNT_OF(pool->unused); i++)
        array_free(&pool->unused[i]);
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
    int power = power_for(size);
    if (pool->unused[power].count > 0)
        return pool->unused[power].items[--pool->unused[power].count];
    return arena_allocate(&pool->arena, (size_t)1 << power);
}

void pool_give_back(Pool *pool, void *block, size_t size)
{
    int power = power_for(size);
    if (block)
        array_push(&pool->unused[power], block);
}
