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
    const TextureDefines *defines = painter->batch->defines.textures;
    Quad sources[7];
    sources[0] = colors_unpacked(texels);
    sources[4] = spread(painter->batch->uniforms.texture_color[0]);
    sources[5] = sources[6] = color;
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
ALWAYS_INLINE Bits weights_of(Enum factor, Bits source, Bits destination)
{
    Bits alpha = source >> 24;
    Enum plain = factor & ~1U;
    Bits weights = plain == GL_ZERO        ? (Bits){0}
                   : plain == GL_SRC_COLOR ? source
                   : plain == GL_SRC_ALPHA ? alpha | alpha << 8 | alpha << 16
                   : plain == GL_DST_COLOR ? destination
                                           : ~(Bits){0};
    return factor & 1 ? ~weights : weights;
}

ALWAYS_INLINE Bits blended(const Rules *rules, Bits source, Bits destination)
{
    return colors_weighed(source, weights_of(rules->source_factor, source, destination), destination,
                          weights_of(rules->destination_factor, source, destination));
}

ALWAYS_INLINE void color_in(const Painter *painter, const Rules *rules, const Visit *visit, Whole won, bool is_plain)
{
    const int samples = visit->samples;
    Real w = 1 / plane_at(&painter->planes[SLOT_PLACE][3], visit);
    Quad color = slot_of(painter, visit, SLOT_COLOR, (rules->is_flat ? real(1.0F) : w) * (is_plain ? 255.0F : 1.0F));
    color.w = is_plain ? color.z : color.w; /* nothing reads it */
    Bits packed = is_plain ? colors_of_levels(color) : colors_packed(shaded(painter, visit, color, w, &won));
#pragma GCC unroll 4
    for (int sample = 0; sample < samples; sample++) {
        Truth wins = samples > 1 ? (Whole)((Bits)won << (31 - sample)) >> 31 : won;
        if (!is_plain && rules->tests_late)
            wins = test_sample(painter, rules, visit, sample, wins, true);
        Bits *colors = &visit->cells[sample].colors;
        Bits result = !is_plain && rules->blends ? blended(rules, packed, *colors) : packed;
        *colors = (Bits)whole_where(wins & rules->channels, (Whole)result, (Whole)*colors);
    }
}
