/* Finds the triangles of a draw that can change a pixel. A software driver pays for each one that it is given, and in
 * a large scene most face away or fall between pixel centres. When in doubt, a triangle is kept. */
#pragma once

#include "render/placement.h"

typedef struct {
    int dropped_winding; /* 1 drops anticlockwise triangles, -1 clockwise ones, 0 neither */
    bool drops_off_screen;
    bool drops_unsampled; /* right only if each pixel has one sample, at its centre */
} SieveRules;

/* Working memory. A zeroed one is ready. */
typedef struct {
    Array(float) x, y; /* of each vertex, with pixel centres at whole numbers; NaN if it is not in front of the eye */
    Array(uint32_t) kept;
} Sieve;

/* Leaves the numbers of the triangles to draw, in order, in `sieve->kept`. */
void sieve_run(Sieve *sieve, const Placement *placement, SieveRules rules);
void sieve_free(Sieve *sieve);
