/* Finding near beads: space is cut into cells, and the slots are sorted by cell.
 *
 * Open space is a periodic box four million wide. Where there are far more cells than beads, cells share a table of
 * buckets, so that memory and time follow the number of beads and not the room that they take up. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define OPEN_PERIOD 4194304.0
enum { CELLS_AROUND = 27, BRICK_ROWS = 16, BRICK_LENGTH = 64 };

typedef struct {
    double period[3];
    double reach;           /* no cell is narrower */
    uint32_t counts[3];     /* 1, or at least 3 */
    uint32_t shared_length; /* of all the bricks end to end; 0 if every cell has a bucket of its own */
    uint32_t bucket_count;
    uint32_t *starts;    /* each bucket's first slot, then the end of the last */
    uint32_t *places[3]; /* each slot's position in the fixed point of `period`; a vector may be read past the end */
    uint32_t *buckets;   /* while sorting: each slot's bucket */
    uint32_t *order;     /* after sorting: each slot's former slot */
} Cells;

typedef struct {
    uint32_t first, end;
} SlotRange;

/* Where a point lies within its period, in 2^32 parts, given the point divided by the period. The difference of two
 * such numbers wraps around as the box does, so it is the distance to the nearest image, and is as precise far from the
 * origin as near it. Adding these constants rounds, in a way that vectorises. */
static inline uint32_t fixed_point(double periods)
{
    double shifted = periods - ((periods + 0x1.8p52) - 0x1.8p52) + 0x1.8p20;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return (uint32_t)bits;
}

static inline uint32_t cells_index(const Cells *cells, int axis, uint32_t place)
{
    return (uint32_t)((uint64_t)place * cells->counts[axis] >> 32);
}

/* Shared buckets come in bricks of 4 x 4 rows of cells, so that what is near in space is mostly near in memory. Only
 * where a brick lies is hashed. The nine rows around a cell differ in y or z modulo 4, so they never share a bucket,
 * and no neighbour is found twice. */
static inline uint32_t cells_bucket(const Cells *cells, uint32_t x, uint32_t y, uint32_t z)
{
    uint32_t length = cells->shared_length;
    if (!length)
        return x + cells->counts[0] * (y + cells->counts[1] * z);
    uint32_t hash = y / 4 * 0xc13fa9a9U + z / 4 * 0x91e10da5U;
    uint32_t along = ((uint32_t)((uint64_t)hash * length >> 32) + x) & (length - 1), row = y % 4 + z % 4 * 4;
    return (along / BRICK_LENGTH * BRICK_ROWS + row) * BRICK_LENGTH + along % BRICK_LENGTH;
}

/* `box` is zero for open space. */
Cells cells_new(const double box[3], uint32_t slot_count);
void cells_free(Cells *cells);

/* Chooses the cells for a search of this radius. */
void cells_divide(Cells *cells, double reach);

/* Turns `buckets` into `starts` and `order`. Slots in one bucket keep their order. */
void cells_sort(Cells *cells, uint32_t bead_count);

/* The slots in a cell and those around it, and perhaps some far away. Returns the number of ranges. */
int cells_around(const Cells *cells, const uint32_t cell[3], SlotRange ranges[CELLS_AROUND]);
