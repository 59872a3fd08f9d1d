/* A vector of primitives as the painter sees them: figures of three or four sides, and how values change across them. */
#pragma once

#include "render/painter/work.h"

/* Given a value at three corners, a, b and c, its change to the right is (a - b) * y_to_third - (c - a) * y_from_second,
 * and downward it is (c - a) * x_from_second - (a - b) * x_to_third; both times `scale`. It is `a` at x and y. */
typedef struct {
    Real x, y, x_from_second, y_from_second, x_to_third, y_to_third, scale;
    Truth swaps; /* a and b change places first */
} Slopes;

typedef struct {
    Whole x[4], y[4]; /* anticlockwise, in subpixels from the first pixel's centre; a triangle's last is there twice */
    Slopes slopes;
    Truth is_back; /* once it is known to be drawn: whether it takes the back's colours */
    Real middle_x, middle_y, way_x, way_y, length; /* of a smooth line or a round point, whose edges fade */
    Real depths[3], inverse_ws[3];
    const Float4 *corners[3][LANES]; /* their slots */
} Figures;

#define SWAP_WHERE(swaps, first, second)                                                                               \
    do {                                                                                                               \
        Whole difference = ((Whole)(first) ^ (Whole)(second)) & (swaps);                                               \
        (first) = (__typeof__(first))((Whole)(first) ^ difference);                                                    \
        (second) = (__typeof__(second))((Whole)(second) ^ difference);                                                 \
    } while (0)

/* (a * x + b * y + bias) / SUBPIXELS, rounded down. It is split so that only what is lost in wrapping overflows. */
ALWAYS_INLINE Bits products(Whole a, Whole x, Whole b, Whole y, Whole bias)
{
    Whole parts = (Whole)((Bits)a * (Bits)(x & (SUBPIXELS - 1)) + (Bits)b * (Bits)(y & (SUBPIXELS - 1)) + (Bits)bias);
    return (Bits)a * (Bits)(x >> SUBPIXEL_BITS) + (Bits)b * (Bits)(y >> SUBPIXEL_BITS) + (Bits)(parts >> SUBPIXEL_BITS);
}

/* outlining.c: each takes the corners of a vector of primitives. */
void outline_triangles(const Painter *painter, const uint32_t *indices, Figures *figures);
void outline_lines(const Painter *painter, const uint32_t *indices, Figures *figures);
void outline_points(const Painter *painter, const uint32_t *indices, Figures *figures);

/* planes.c: sets those of the group's figures from `first` on. */
void planes_set(Painter *painter, const Figures *figures, int first);

/* A vector of a group's values. */
#define GROUP_LANES(Type, values, first) (*(Type *)(void *)&(values)[first])
