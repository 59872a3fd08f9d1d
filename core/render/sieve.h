/* Finds the triangles of a draw that can change a pixel. A software driver pays for each one that it is given, and in
 * a large scene most face away or fall between pixel centres. When in doubt, a triangle is kept. */
#pragma once

#include "render/placement.h"

/* Drivers round positions to 1/256 of a pixel, so by half of that at most. The rest is for our own rounding. */
#define SNAP_PIXELS (1.0F / 400)

/* How far that can move twice a triangle's area, or an edge function inside it, given its box's width plus height. */
static inline float snap_slack(float size)
{
    return size * (2 * SNAP_PIXELS + 1e-6F * size) + 4 * SNAP_PIXELS * SNAP_PIXELS;
}

typedef struct {
    int dropped_winding; /* 1 drops anticlockwise triangles, -1 clockwise ones, 0 neither */
    bool drops_off_screen;
    bool drops_unsampled; /* right only if each pixel has one sample, at its centre */
} SieveRules;

/* A zeroed one is empty. */
typedef struct {
    Array(Float4) projected; /* the last draw's vertices, as lens_project gives them */
    Array(uint32_t) kept;    /* the numbers of triangles, in order, draw after draw until it is emptied */
} Sieve;

/* Appends to `sieve->kept`. */
void sieve_run(Sieve *sieve, const Placement *placement, SieveRules rules);
void sieve_free(Sieve *sieve);
