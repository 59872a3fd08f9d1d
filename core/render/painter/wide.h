/* Numbers that hold one value for each lane of the widest vector that the painter is built for. */
#pragma once

#include "math/lanes.h"

#include <stdint.h>

// NOLINTBEGIN(portability-simd-intrinsics): each has a portable twin
#ifdef __AVX2__
#include <immintrin.h>
enum { LANES = 8 };
#define LANE_ORDER(a, b, c, d) a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4
#else
enum { LANES = 4 };
#define LANE_ORDER(a, b, c, d) a, b, c, d
#endif

_Static_assert(_Alignof(mat4) == 16, "structures must be laid out as in the other folders");

typedef float Real __attribute__((vector_size(4 * LANES)));
typedef int32_t Whole __attribute__((vector_size(4 * LANES)));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES))); /* its sums and products wrap */
typedef uint16_t Halves __attribute__((vector_size(4 * LANES)));
typedef Whole Truth; /* -1 or 0 */

typedef struct {
    Real x, y, z, w;
} Quad;

/* These take a number or a vector of them. */
#define real(value) ((value) - (Real){0})
#define whole(value) ((value) - (Whole){0})
#define to_real(value) __builtin_convertvector(value, Real)
#define truncated(value) __builtin_convertvector(value, Whole)

/* Picks within each four lanes: 0 to 3 from `a`, and LANES more than that from `b`. */
#ifdef __clang__
#define PICK(a, b, ...) __builtin_shufflevector(a, b, LANE_ORDER(__VA_ARGS__))
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (Whole){LANE_ORDER(__VA_ARGS__)})
#endif

static const Whole LANE_NUMBERS = {LANE_ORDER(0, 1, 2, 3)};

/* Returns the instruction's result where there is AVX2, and elsewhere a vector of `each`, which may use `i`. */
#ifdef __AVX2__
#define RETURN_LANES(Type, instruction, each) return (Type)(instruction)
#else
#define RETURN_LANES(Type, instruction, each)                                                                          \
    Type result;                                                                                                       \
    _Pragma("omp simd") for (int i = 0; i < LANES; i++) result[i] = (each);                                            \
    return result
#endif

/* Each byte of `holds` is all ones or all zeros. */
ALWAYS_INLINE Whole whole_where(Truth holds, Whole then, Whole otherwise)
{
#ifdef __AVX2__
    return (Whole)_mm256_blendv_epi8((__m256i)otherwise, (__m256i)then, (__m256i)holds);
#else
    return (then & holds) | (otherwise & ~holds);
#endif
}

ALWAYS_INLINE Real real_where(Truth holds, Real then, Real otherwise)
{
    return (Real)whole_where(holds, (Whole)then, (Whole)otherwise);
}

/* With a NaN these two give `b`. */
ALWAYS_INLINE Real real_least(Real a, Real b)
{
    RETURN_LANES(Real, _mm256_min_ps(a, b), least(a[i], b[i]));
}

ALWAYS_INLINE Real real_greatest(Real a, Real b)
{
    RETURN_LANES(Real, _mm256_max_ps(a, b), greatest(a[i], b[i]));
}

ALWAYS_INLINE Real real_clamped(Real value, float low, float high)
{
    return real_least(real_greatest(value, real(low)), real(high));
}

ALWAYS_INLINE Whole whole_least(Whole a, Whole b)
{
    RETURN_LANES(Whole, _mm256_min_epi32((__m256i)a, (__m256i)b), a[i] < b[i] ? a[i] : b[i]);
}

ALWAYS_INLINE Whole whole_greatest(Whole a, Whole b)
{
    RETURN_LANES(Whole, _mm256_max_epi32((__m256i)a, (__m256i)b), a[i] > b[i] ? a[i] : b[i]);
}

ALWAYS_INLINE int32_t whole_smallest(Whole values)
{
    values = whole_least(values, PICK(values, values, 2, 3, 0, 1));
    values = whole_least(values, PICK(values, values, 1, 0, 3, 2));
    return values[0] < values[LANES - 1] ? values[0] : values[LANES - 1];
}

ALWAYS_INLINE Real real_absolute(Real value)
{
    return (Real)((Whole)value & INT32_MAX);
}

ALWAYS_INLINE Real real_root(Real value)
{
    RETURN_LANES(Real, _mm256_sqrt_ps(value), sqrtf(value[i]));
}

ALWAYS_INLINE Real real_floor(Real value)
{
    RETURN_LANES(Real, _mm256_floor_ps(value), floorf(value[i]));
}

/* To the nearest, and halves to even. The value must fit. */
ALWAYS_INLINE Whole rounded(Real value)
{
    RETURN_LANES(Whole, _mm256_cvtps_epi32(value), (int32_t)rintf(value[i]));
}

/* a * b + c, rounded once where the processor can, as llvmpipe's own interpolation is. */
ALWAYS_INLINE Real fused(Real a, Real b, Real c)
{
#if defined(__AVX2__) || defined(__aarch64__)
    RETURN_LANES(Real, _mm256_fmadd_ps(a, b, c), fmaf(a[i], b[i], c[i]));
#else
    return a * b + c;
#endif
}

ALWAYS_INLINE Float4 float4_fused(Float4 a, Float4 b, Float4 c)
{
#ifdef __AVX2__
    return _mm_fmadd_ps(a, b, c);
#else
    return fused(a, b, c);
#endif
}

/* Plain loads, as many processors' gather instructions are slower. */
ALWAYS_INLINE Whole gathered(const int32_t *values, Whole at)
{
#define VALUE(lane) values[(uint32_t)at[lane]]
#ifdef __AVX2__
    return (Whole){VALUE(0), VALUE(1), VALUE(2), VALUE(3), VALUE(4), VALUE(5), VALUE(6), VALUE(7)};
#else
    return (Whole){VALUE(0), VALUE(1), VALUE(2), VALUE(3)};
#endif
#undef VALUE
}

/* Each value, and the one after it. */
typedef struct {
    Whole first, second;
} Pairs;

ALWAYS_INLINE Pairs gathered_pairs(const int32_t *values, Whole at)
{
    typedef int64_t Pair __attribute__((aligned(4), may_alias));
    typedef int64_t Longs __attribute__((vector_size(sizeof(Whole))));
#define PAIR(lane) *(const Pair *)&values[(uint32_t)at[lane]]
#ifdef __AVX2__
    Real a = (Real)(Longs){PAIR(0), PAIR(1), PAIR(4), PAIR(5)}, b = (Real)(Longs){PAIR(2), PAIR(3), PAIR(6), PAIR(7)};
#else
    Real a = (Real)(Longs){PAIR(0), PAIR(1)}, b = (Real)(Longs){PAIR(2), PAIR(3)};
#endif
#undef PAIR
    return (Pairs){(Whole)PICK(a, b, 0, 2, LANES, LANES + 2), (Whole)PICK(a, b, 1, 3, LANES + 1, LANES + 3)};
}

/* Whether any lane is negative, as a true one is. */
ALWAYS_INLINE bool anywhere(Whole holds)
{
#ifdef __AVX2__
    return _mm256_movemask_ps((Real)holds) != 0;
#else
    return int4_any(holds < 0);
#endif
}

/* Within each four lanes, rows become columns. */
ALWAYS_INLINE Quad transposed(Quad q)
{
    Real a = PICK(q.x, q.y, 0, LANES, 1, LANES + 1), b = PICK(q.x, q.y, 2, LANES + 2, 3, LANES + 3);
    Real c = PICK(q.z, q.w, 0, LANES, 1, LANES + 1), d = PICK(q.z, q.w, 2, LANES + 2, 3, LANES + 3);
    return (Quad){PICK(a, c, 0, 1, LANES, LANES + 1), PICK(a, c, 2, 3, LANES + 2, LANES + 3),
                  PICK(b, d, 0, 1, LANES, LANES + 1), PICK(b, d, 2, 3, LANES + 2, LANES + 3)};
}

/* Lane n gets `from[n][offset]`. */
ALWAYS_INLINE Quad quad_load(const Float4 *const from[LANES], int offset)
{
#ifdef __AVX2__
#define ROW(n) _mm256_set_m128(from[n + 4][offset], from[n][offset])
#else
#define ROW(n) from[n][offset]
#endif
    return transposed((Quad){ROW(0), ROW(1), ROW(2), ROW(3)});
#undef ROW
}

/* Lane n goes to `to[n * stride]`. */
ALWAYS_INLINE void quad_store(Quad quad, Float4 *to, size_t stride)
{
    quad = transposed(quad);
    Real rows[4] = {quad.x, quad.y, quad.z, quad.w};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        Real row = rows[lane % 4];
        size_t first = lane / 4 * 4;
        to[lane * stride] = (Float4){row[first], row[first + 1], row[first + 2], row[first + 3]};
    }
}
// NOLINTEND(portability-simd-intrinsics)
