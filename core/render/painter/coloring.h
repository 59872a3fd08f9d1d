/* The colours that a visit gives to the samples that it has won: the painter's fragment shader, and blending. */
#pragma once

#include "render/painter/colors.h"
#include "render/painter/dialect.h"
#include "render/painter/visits.h"

#include <GL/gl.h>

ALWAYS_INLINE Quad slot_of(const Painter *painter, const Visit *visit, Slot slot, Real w)
{
    const Plane *planes = painter->planes[slot];
    return scaled(quad(plane_at(&planes[0], visit), plane_at(&planes[1], visit), plane_at(&planes[2], visit),
                       plane_at(&planes[3], visit)),
                  w);
}

ALWAYS_INLINE Quad textured(const Painter *painter, Quad color, Bits texels)
{
    const Texturing *texturing = painter->batch->setup.texturing;
    if (texturing->mode == GL_MODULATE && texturing->base_format != GL_ALPHA)
        return times(colors_unpacked(texels), color);
    const TextureDefines *defines = painter->batch->defines.textures;
    Quad sources[7];
    sources[0] = colors_unpacked(texels);
    sources[4] = spread(painter->batch->uniforms.texture_color[0]);
    sources[5] = saturated(color);
    sources[6] = saturated(color);
    return mixed_in((int)defines->color, (int)defines->alpha, sources);
}

/* It fades over the pixel round its rectangle's edge. One shorter than a pixel is fainter still. */
ALWAYS_INLINE Real line_coverage(const Painter *painter, Quad place)
{
    Real reach = real_least(place.z / 2 + 0.5F, place.z);
    return real_clamped(reach - real_absolute(place.x), 0, 1) *
           real_clamped(painter->line_pixels / 2 + 0.5F - real_absolute(place.y), 0, 1);
}

/* It takes out of `won` what it discards. */
ALWAYS_INLINE Quad shaded(const Painter *painter, const Visit *visit, Quad color, Real w, Whole *won)
{
    const Defines *defines = &painter->batch->defines;
    Lit lit = {color, color};
    if (defines_light_pixels(defines))
        lit = shade_pixel(painter, painter->materials[0], color, slot_of(painter, visit, SLOT_EYE, w),
                          slot_of(painter, visit, SLOT_SECOND, w));
    else if (defines->SEPARATE_SPECULAR)
        lit.highlight = slot_of(painter, visit, SLOT_SECOND, defines->FLAT_COLORS ? real(1.0F) : w);
    color = lit.color;
    if (defines->TEXTURE_COUNT)
        color = textured(painter, color, visit->lookups->texels);
    if (defines->SEPARATE_SPECULAR)
        color = highlighted(painter, color, lit.highlight);
    if (defines->FOG_MODE)
        color = fogged(painter, color, slot_of(painter, visit, SLOT_UV, w).z);
    if (painter->has_smooth_lines)
        color.w *= line_coverage(painter, slot_of(painter, visit, SLOT_EYE, real(1.0F)));
    if (defines->ALPHA_FUNCTION)
        *won &= passes_alpha_test(painter, color.w);
    if (defines->ROUND_POINTS) {
        Quad place = slot_of(painter, visit, SLOT_EYE, real(1.0F));
        Real coverage = disc_coverage(painter, place.x, place.y);
        *won &= coverage >= 0;
        color.w *= coverage;
    }
    return color;
}

/* The picture has no alpha, which counts as 1. A factor with an odd number is one minus the one before it. */
ALWAYS_INLINE OpenColors weights_of(Enum factor, Bits source, Bits destination)
{
    Enum plain = factor & ~1U;
    Halves flip = (Halves){0} + (uint16_t)((factor & 1) != (plain == GL_DST_ALPHA) ? 255 : 0),
           alpha = both_halves((Whole)(source >> 24));
    OpenColors weights = plain == GL_SRC_ALPHA   ? (OpenColors){alpha, alpha}
                         : plain == GL_SRC_COLOR ? colors_opened(source)
                         : plain == GL_DST_COLOR ? colors_opened(destination)
                                                 : (OpenColors){0};
    return (OpenColors){weights.even ^ flip, weights.odd ^ flip};
}

ALWAYS_INLINE Bits blended_by(Enum source_factor, Bits source, Enum destination_factor, Bits destination)
{
    return colors_weighed(colors_opened(source), weights_of(source_factor, source, destination),
                          colors_opened(destination), weights_of(destination_factor, source, destination));
}

/* The usual factors are compiled apart. */
ALWAYS_INLINE Bits blended(const Rules *rules, Bits source, Bits destination)
{
    return rules->blends_over ? blended_by(GL_SRC_ALPHA, source, GL_ONE_MINUS_SRC_ALPHA, destination)
                              : blended_by(rules->source_factor, source, rules->destination_factor, destination);
}

/* A plain figure's. Its alpha is of use only in blending. */
ALWAYS_INLINE Bits plain_colors(const Painter *painter, const Rules *rules, const Visit *visit)
{
    Quad levels = slot_of(painter, visit, SLOT_COLOR, 1 / plane_at(&painter->color_divisors, visit) * 255);
    if (!rules->blends)
        return colors_of_levels(quad(levels.x, levels.y, levels.z, levels.z));
    return colors_of_levels(levels);
}

ALWAYS_INLINE void store_colors(const Painter *painter, const Rules *rules, const Visit *visit, Whole won, Bits colors,
                                bool is_plain)
{
#pragma GCC unroll 4
    for (int sample = 0; sample < visit->samples; sample++) {
        Truth wins = visit->samples > 1 ? (Whole)((Bits)won << (31 - sample)) >> 31 : won;
        if (!is_plain && rules->tests_late)
            wins = test_sample(painter, rules, visit, sample, wins, true);
        Bits *known = &visit->cells[sample].colors, result = rules->blends ? blended(rules, colors, *known) : colors;
        *known = (Bits)whole_where(wins & rules->channels, (Whole)result, (Whole)*known);
    }
}

ALWAYS_INLINE void color_in(const Painter *painter, const Rules *rules, const Visit *visit, Whole won, bool is_plain)
{
    if (is_plain) {
        store_colors(painter, rules, visit, won, plain_colors(painter, rules, visit), true);
        return;
    }
    Real w = 1 / plane_at(&painter->planes[SLOT_PLACE][3], visit);
    Quad color = slot_of(painter, visit, SLOT_COLOR, 1 / plane_at(&painter->color_divisors, visit));
    Bits colors = colors_packed(shaded(painter, visit, color, w, &won));
    store_colors(painter, rules, visit, won, colors, false);
}
