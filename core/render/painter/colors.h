/* Colours of 8 bits a channel, red in the lowest byte. They are rounded as llvmpipe rounds them. */
#pragma once

#include "frame/blocks.h"
#include "render/painter/wide.h"

/* From channels that run to 255, and are clamped here. */
ALWAYS_INLINE Bits colors_of_levels(Quad levels)
{
#ifdef __AVX2__
    // NOLINTBEGIN(portability-simd-intrinsics)
    __m256i planar = _mm256_packus_epi16(_mm256_packs_epi32((__m256i)rounded(levels.x), (__m256i)rounded(levels.y)),
                                         _mm256_packs_epi32((__m256i)rounded(levels.z), (__m256i)rounded(levels.w)));
    return (Bits)_mm256_shuffle_epi8(planar, (__m256i)(0x0C080400 + (LANE_NUMBERS & 3) * 0x01010101));
    // NOLINTEND(portability-simd-intrinsics)
#else
#define LEVEL(channel) (Bits) rounded(real_clamped(levels.channel, 0, 255))
    return LEVEL(x) | LEVEL(y) << 8 | LEVEL(z) << 16 | LEVEL(w) << 24;
#undef LEVEL
#endif
}

ALWAYS_INLINE Bits colors_packed(Quad color)
{
    return colors_of_levels((Quad){color.x * 255.0F, color.y * 255.0F, color.z * 255.0F, color.w * 255.0F});
}

ALWAYS_INLINE Bits colors_all(const vec4 color)
{
    Float4 safe = float4_least(FLOAT4(color), (Float4){0} + 1);
    return colors_packed((Quad){real(safe[0]), real(safe[1]), real(safe[2]), real(safe[3])});
}

ALWAYS_INLINE Quad colors_unpacked(Bits packed)
{
    const float step = 1.0F / 255;
    return (Quad){to_real((Whole)(packed & 255)) * step, to_real((Whole)(packed >> 8 & 255)) * step,
                  to_real((Whole)(packed >> 16 & 255)) * step, to_real((Whole)(packed >> 24)) * step};
}

/* Each colour as two pairs of channels with room to multiply: red and blue, and green and alpha. */
typedef struct {
    Halves even, odd;
} OpenColors;

ALWAYS_INLINE OpenColors colors_opened(Bits packed)
{
    return (OpenColors){(Halves)packed & 255, (Halves)packed >> 8};
}

/* `share` of the way from one to the other, in 256ths. */
ALWAYS_INLINE Bits colors_mixed(Bits from, Bits to, Whole share)
{
    OpenColors a = colors_opened(from), b = colors_opened(to);
    Halves towards = (Halves)((Bits)share | (Bits)share << 16), stays = 256 - towards;
    return (Bits)((a.even * stays + b.even * towards + 128) >> 8 | ((a.odd * stays + b.odd * towards + 128) & 0xFF00));
}

ALWAYS_INLINE Halves levels_multiplied(Halves a, Halves b)
{
    Halves product = a * b;
    return (product + (product >> 8) + 128) >> 8;
}

ALWAYS_INLINE Halves levels_weighed(Halves a, Halves a_weight, Halves b, Halves b_weight)
{
    Halves sum = levels_multiplied(a, a_weight) + levels_multiplied(b, b_weight);
    return (sum | -(sum >> 8)) & 255;
}

/* Each times its weights, added, and no more than white. */
ALWAYS_INLINE Bits colors_weighed(Bits first, Bits first_weights, Bits second, Bits second_weights)
{
    OpenColors a = colors_opened(first), p = colors_opened(first_weights);
    OpenColors b = colors_opened(second), q = colors_opened(second_weights);
    return (Bits)(levels_weighed(a.even, p.even, b.even, q.even) | levels_weighed(a.odd, p.odd, b.odd, q.odd) << 8);
}

/* The bits of a colour that a pipeline lets change. Alpha is never shown, so it goes along with red. */
static inline uint32_t written_channels(const Pipeline *pipeline)
{
    const bool *writes = pipeline->color_write;
    return (writes[0] ? 0xFF0000FF : 0) | (writes[1] ? 0xFF00 : 0) | (writes[2] ? 0xFF0000 : 0);
}
