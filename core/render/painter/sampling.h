/* What a GPU's texture units do. Lanes outside a figure may hold any number, and are still safe to look up. */
#pragma once

#include "render/painter/work.h"

/* A block's part in a texture. */
typedef struct {
    Real u, v;
    Truth is_wanted;
    Whole levels; /* in 256ths from the base */
    Truth is_nearest;
    Bits texels;
} Lookups;

/* Finds the texels of several blocks. Taking them all through one step at a time lets the processor overlap them. */
void sampling_texture(const Painter *painter, Lookups *lookups, uint32_t count);

ALWAYS_INLINE Real change_rightward(Real value)
{
    return PICK(value, value, 1, 1, 1, 1) - PICK(value, value, 0, 0, 0, 0);
}

ALWAYS_INLINE Real change_upward(Real value)
{
    return PICK(value, value, 0, 0, 0, 0) - PICK(value, value, 2, 2, 2, 2);
}

/* How much is lit, some texels away from a place: s, t, depth and layer. Four comparisons are blended. */
ALWAYS_INLINE Real sampling_shadow(const Painter *painter, Quad place, float across, float up)
{
    int side = painter->shadows.side;
    float last = (float)side - 1.001F;
    Real x = real_clamped(place.x * (float)side + (across - 0.5F), 0, last);
    Real y = real_clamped((1 - place.y) * (float)side - (up + 0.5F), 0, last);
    Whole column = truncated(x), row = truncated(y), depth = rounded(real_clamped(place.z, 0, 1) * (float)DEPTH_LEVELS);
    Whole at = (truncated(real_greatest(place.w, real(0.0F))) * side + row) * side + column;
    Real right = x - to_real(column), left = 1 - right, rows[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Pairs known = gathered_pairs(painter->shadows.depths + i * side, at);
        rows[i] = (Real)((depth <= known.first) & (Whole)left) + (Real)((depth <= known.second) & (Whole)right);
    }
    return fused(rows[1] - rows[0], y - to_real(row), rows[0]);
}
