/* Lane-by-lane operations on four floats, in the compiler's own vector types so that they suit any processor. */
#pragma once

#include "math/matrix.h"

/* Marks a hot function to be compiled for several instruction sets, of which the best is chosen at start-up. */
#if defined(__x86_64__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

/* For what such a function calls, which would otherwise be compiled for the oldest set alone. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* What comparing Float4s gives: -1 in each lane where it holds, else 0. */
typedef int Int4 __attribute__((vector_size(16)));

/* Picks four lanes, numbered 0 to 3 in `a` and 4 to 7 in `b`. */
#ifdef __clang__
#define FLOAT4_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define FLOAT4_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Int4){__VA_ARGS__})
#endif

ALWAYS_INLINE bool int4_any(Int4 mask)
{
    typedef long long Halves __attribute__((vector_size(16)));
    return (((Halves)mask)[0] | ((Halves)mask)[1]) != 0;
}

ALWAYS_INLINE Float4 float4_select(Int4 mask, Float4 where_set, Float4 elsewhere)
{
    return (Float4)(((Int4)where_set & mask) | ((Int4)elsewhere & ~mask));
}

ALWAYS_INLINE Float4 float4_least(Float4 a, Float4 b)
{
    return float4_select(a < b, a, b);
}

ALWAYS_INLINE Float4 float4_greatest(Float4 a, Float4 b)
{
    return float4_select(a > b, a, b);
}

ALWAYS_INLINE Float4 float4_root(Float4 v)
{
    return (Float4){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
}

ALWAYS_INLINE Float4 float4_absolute(Float4 v)
{
    return (Float4)((Int4)v & 0x7FFFFFFF);
}

/* Unlike fminf and fmaxf, these are one instruction. With a NaN they give `b`. */
ALWAYS_INLINE float least(float a, float b)
{
    return a < b ? a : b;
}

ALWAYS_INLINE float greatest(float a, float b)
{
    return a > b ? a : b;
}
