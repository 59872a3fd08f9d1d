#include "base/arena.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>

enum { FIRST_BLOCK_SIZE = 1 << 10, USUAL_BLOCK_SIZE = 1 << 20, MOST_SLACK_RESETS = 64 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
    alignas(16) char bytes[];
};

/* Spare blocks that are too small are let go, or growing requests would pile them up. */
static ArenaBlock *take_spare(Arena *arena, size_t least_size)
{
    while (arena->spare) {
        ArenaBlock *block = arena->spare;
        arena->spare = block->next;
        if (block->size >= least_size)
            return block;
        free(block);
    }
    return NULL;
}

void arena_add_block(Arena *arena, size_t least_size)
{
    ArenaBlock *block = take_spare(arena, least_size);
    if (!block) {
        size_t size = arena->used ? 2 * arena->used->size : FIRST_BLOCK_SIZE;
        size = size > USUAL_BLOCK_SIZE ? USUAL_BLOCK_SIZE : size;
        size = size < least_size ? least_size + least_size / 4 : size;
        block = memory_resize(NULL, 1, sizeof *block + size);
        block->size = size;
    }
    block->next = arena->used;
    arena->used = block;
    arena->next = block->bytes;
    arena->left = block->size;
}

void arena_reset(Arena *arena)
{
    arena->slack_resets = arena->spare ? arena->slack_resets + 1 : 0;
    if (arena->slack_resets >= MOST_SLACK_RESETS) {
        take_spare(arena, SIZE_MAX);
        arena->slack_resets = 0;
    }
    /* Reversing the list lets the same requests meet the same blocks. */
    while (arena->used) {
        ArenaBlock *block = arena->used;
        arena->used = block->next;
        block->next = arena->spare;
        arena->spare = block;
    }
    arena->next = NULL;
    arena->left = 0;
}

void arena_free(Arena *arena)
{
    arena_reset(arena);
    take_spare(arena, SIZE_MAX);
}
