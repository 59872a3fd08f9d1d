/* Compiles the shaders in shaders/shared as C, a vector of vertices or pixels at a time. This is what their words mean. */
#pragma once

#include "render/painter/sampling.h"

typedef const Painter *Shader;

typedef struct {
    Quad color, highlight;
} Lit;

#define SHARED ALWAYS_INLINE
#define OPTION(name) ((int)shader->batch->defines.name)
#define UNIFORM(name) (shader->batch->uniforms.name)
#define where(holds, then, otherwise) real_where(holds, real(then), real(otherwise))
#define min(a, b) real_least(real(a), real(b))
#define max(a, b) real_greatest(real(a), real(b))
#define clamp real_clamped
#define abs real_absolute
#define sqrt real_root
#define inversesqrt(value) (1.0F / real_root(value))
#define round(value) real_floor((value) + 0.5F)
#define exp2 real_power_of_two
#define log2 real_logarithm
#define dFdx change_rightward
#define dFdy change_upward
#define shadow_tap sampling_shadow

#define EACH_PART(name, parameters, PART)                                                                              \
    ALWAYS_INLINE Quad name parameters                                                                                 \
    {                                                                                                                  \
        return (Quad){PART(x, 0), PART(y, 1), PART(z, 2), PART(w, 3)};                                                 \
    }
#define NAMED(part, n) part
#define SAME(part, n) value
#define SPREAD(part, n) real(vector[n])
#define SUM(part, n) (a.part + b.part)
#define DIFFERENCE(part, n) (a.part - b.part)
#define PRODUCT(part, n) (a.part * b.part)
#define SCALED(part, n) (a.part * factor)
#define SCALED_SUM(part, n) fused(b.part, factor, a.part)
#define SATURATED(part, n) real_clamped(a.part, 0, 1)
EACH_PART(quad, (Real x, Real y, Real z, Real w), NAMED)
EACH_PART(all_four, (Real value), SAME)
EACH_PART(spread, (const vec4 vector), SPREAD)
EACH_PART(plus, (Quad a, Quad b), SUM)
EACH_PART(minus, (Quad a, Quad b), DIFFERENCE)
EACH_PART(times, (Quad a, Quad b), PRODUCT)
EACH_PART(scaled, (Quad a, Real factor), SCALED)
EACH_PART(plus_scaled, (Quad a, Quad b, Real factor), SCALED_SUM)
EACH_PART(saturated, (Quad a), SATURATED)

ALWAYS_INLINE Real dot3(Quad a, Quad b)
{
    return fused(a.x, b.x, fused(a.y, b.y, a.z * b.z));
}

/* Right to five digits, by Taylor's series about the nearest whole power. */
ALWAYS_INLINE Real real_power_of_two(Real exponent)
{
    exponent = real_clamped(exponent, -60, 60); /* any less, and products would be slow subnormal numbers */
    Whole nearest = rounded(exponent);
    Real rest = (exponent - to_real(nearest)) * (float)M_LN2;
    Real series = fused(fused(fused(rest, real(1.0F / 24), real(1.0F / 6)), rest, real(0.5F)), rest * rest, rest + 1);
    return series * (Real)((Bits)(nearest + 127) << 23);
}

/* To base 2, of a positive number. Right to 2e-6, by the series of the inverse hyperbolic tangent. */
ALWAYS_INLINE Real real_logarithm(Real value)
{
    Whole exponent = (Whole)((Bits)value - (Bits)real((float)M_SQRT1_2)) >> 23;
    Real near_one = (Real)((Bits)value - ((Bits)exponent << 23)), s = (near_one - 1) / (near_one + 1), square = s * s;
    Real series = fused(fused(square, real(0.2F), real(1.0F / 3)), square, real(1.0F));
    return fused(series, s * (float)(2 / M_LN2), to_real(exponent));
}

// NOLINTBEGIN(bugprone-suspicious-include)
#include "render/shaders/shared/shadows.glsl"

#include "render/shaders/shared/lighting.glsl"
#include "render/shaders/shared/pixels.glsl"
// NOLINTEND(bugprone-suspicious-include)
