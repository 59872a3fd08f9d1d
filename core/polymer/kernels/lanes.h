/* Vectors of LANES numbers, one for each bead of a group, and the few operations that C lacks for them.
 *
 * wide.c and narrow.c each define LANES and KERNEL and then include the kernels, which are written once in these terms.
 * Both round exactly alike: there are no fused multiply-adds and no approximate reciprocals. */
#pragma once

#include "polymer/state.h"

#include <math.h>

#ifndef LANES
#define LANES FEWEST_LANES
#define KERNEL static inline __attribute__((always_inline, unused))
#endif

/* They may stand for any run of an array of their elements. A comparison gives a mask: -1 where true, else 0. */
#define VECTOR(count) __attribute__((vector_size((count)*4), aligned(4), may_alias))
typedef float Floats VECTOR(LANES);
typedef int32_t Ints VECTOR(LANES);
typedef uint32_t Words VECTOR(LANES);

#define EACH_AXIS(axis) _Pragma("GCC unroll 3") for (int axis = 0; (axis) < 3; (axis)++)
#define EACH_LANE(lane) _Pragma("GCC unroll 8") for (int lane = 0; (lane) < LANES; (lane)++)

/* A group's values of one field. */
#define LANES_OF(Type, blocks, slot, field) (*(Type *)&SLOT(blocks, slot, field))

#if LANES == 8
#include <immintrin.h>

#define LANE_NUMBERS ((Words){0, 1, 2, 3, 4, 5, 6, 7})
#define SHUFFLE_QUADS(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)

/* The point of one of the first four lanes, then that of the lane four further on. */
KERNEL Words load_quads(const uint32_t (*points)[4], const uint32_t *slots)
{
    return (Words)_mm256_loadu2_m128i((const __m128i *)points[slots[4]], (const __m128i *)points[slots[0]]);
}

/* For each mask of eight bits, the numbers of its set bits, four bits to a number. */
#define PLACE(mask, bit) (((mask) >> (bit)&1U) * (bit) << 4 * __builtin_popcount((mask) & ((1 << (bit)) - 1)))
#define PLACES(m) (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) | PLACE(m, 7))
#define PLACES_4(m) PLACES(m), PLACES((m) + 1), PLACES((m) + 2), PLACES((m) + 3)
#define PLACES_16(m) PLACES_4(m), PLACES_4((m) + 4), PLACES_4((m) + 8), PLACES_4((m) + 12)
#define PLACES_64(m) PLACES_16(m), PLACES_16((m) + 16), PLACES_16((m) + 32), PLACES_16((m) + 48)
static const uint32_t SET_BITS[256] = {PLACES_64(0), PLACES_64(64), PLACES_64(128), PLACES_64(192)};

/* Writes the chosen values side by side, and returns their end. It may write a whole vector. */
KERNEL uint32_t *append_chosen(uint32_t *end, Words values, Ints is_chosen)
{
    unsigned mask = (unsigned)_mm256_movemask_ps((__m256)is_chosen);
    Words order = (SET_BITS[mask] + (Words){0}) >> 4 * LANE_NUMBERS;
    *(Words *)end = (Words)_mm256_permutevar8x32_epi32((__m256i)values, (__m256i)order);
    return end + __builtin_popcount(mask);
}

KERNEL bool any_lane(Ints mask)
{
    return _mm256_movemask_ps((__m256)mask);
}
#else
#define LANE_NUMBERS ((Words){0, 1, 2, 3})
#define SHUFFLE_QUADS __builtin_shufflevector

KERNEL Words load_quads(const uint32_t (*points)[4], const uint32_t *slots)
{
    return *(const Words *)points[slots[0]];
}

KERNEL uint32_t *append_chosen(uint32_t *end, Words values, Ints is_chosen)
{
    EACH_LANE (lane) {
        *end = values[lane];
        end -= is_chosen[lane];
    }
    return end;
}

KERNEL bool any_lane(Ints mask)
{
    return mask[0] | mask[1] | mask[2] | mask[3];
}
#endif

typedef struct {
    Floats axis[3];
} Arrows;

typedef struct {
    Words axis[3];
} Points;

/* Loading whole points and transposing them is about twice as fast as the processor's own gather instruction. */
KERNEL Points gather_points(const uint32_t (*points)[4], const uint32_t *slots)
{
    Words a = load_quads(points, slots), b = load_quads(points, slots + 1);
    Words c = load_quads(points, slots + 2), d = load_quads(points, slots + 3);
    Words ab_xy = SHUFFLE_QUADS(a, b, 0, LANES, 1, LANES + 1), ab_z = SHUFFLE_QUADS(a, b, 2, LANES + 2, 3, LANES + 3);
    Words cd_xy = SHUFFLE_QUADS(c, d, 0, LANES, 1, LANES + 1), cd_z = SHUFFLE_QUADS(c, d, 2, LANES + 2, 3, LANES + 3);
    return (Points){{SHUFFLE_QUADS(ab_xy, cd_xy, 0, 1, LANES, LANES + 1),
                     SHUFFLE_QUADS(ab_xy, cd_xy, 2, 3, LANES + 2, LANES + 3),
                     SHUFFLE_QUADS(ab_z, cd_z, 0, 1, LANES, LANES + 1)}};
}

KERNEL Floats to_floats(Ints values)
{
    return __builtin_convertvector(values, Floats);
}

/* Zero elsewhere, even in place of an infinity or NaN. */
KERNEL Floats only_where(Ints mask, Floats values)
{
    return (Floats)((Ints)values & mask);
}

KERNEL Words choose(Ints mask, Words if_set, Words otherwise)
{
    return ((Words)mask & if_set) | (~(Words)mask & otherwise);
}

KERNEL Floats square_root(Floats values)
{
    Floats roots;
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++)
        roots[lane] = sqrtf(values[lane]);
    return roots;
}

KERNEL Floats dot(const Arrows *a, const Arrows *b)
{
    return a->axis[0] * b->axis[0] + a->axis[1] * b->axis[1] + a->axis[2] * b->axis[2];
}

KERNEL void add_scaled(Arrows *sum, const Arrows *arrows, Floats factor)
{
    EACH_AXIS (axis)
        sum->axis[axis] += factor * arrows->axis[axis];
}
