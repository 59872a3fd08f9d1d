/* OpenGL's rules for filters, mipmaps and wrapping. */
#include "render/painter/sampling.h"

#include "render/painter/colors.h"

#include <GL/gl.h>

/* The two texels on one axis that a coordinate lies between, and how far it is from the first, in 256ths. */
typedef struct {
    Whole texels[2], share;
    Truth is_border[2];
} Span;

ALWAYS_INLINE Span span_at(Real coordinate, int size, Enum wrap, Truth is_nearest)
{
    coordinate = wrap == GL_REPEAT            ? real_clamped(coordinate - real_floor(coordinate), 0, 0.99999994F)
                 : wrap == GL_CLAMP_TO_BORDER ? real_clamped(coordinate, -1, 2)
                                              : real_clamped(coordinate, 0, 0.9999999F);
    Real texel = coordinate * (float)size;
    Whole fine = whole_where(is_nearest, truncated(real_floor(texel)) * 256, rounded(texel * 256) - 128);
    Span span = {.share = fine & 255};
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Whole at = (fine >> 8) + i, inside = whole_least(whole_greatest(at, whole(0)), whole(size - 1));
        span.texels[i] = wrap == GL_REPEAT ? whole_where(at == inside, at, size - 1 - inside) : inside;
        span.is_border[i] = wrap == GL_REPEAT || wrap == GL_CLAMP_TO_EDGE ? whole(0) : at != inside;
    }
    return span;
}

ALWAYS_INLINE OpenColors bordered(Whole texels, Truth is_border, Bits border)
{
    return colors_opened((Bits)whole_where(is_border, (Whole)border, texels));
}

ALWAYS_INLINE OpenColors sample_level(const Sampler *sampler, const Image *image, const Lookups *at, Bits border)
{
    const int32_t *pixels = (const int32_t *)(const void *)image->pixels;
    Span s = span_at(at->u, image->width, sampler->wrap[0], at->is_nearest);
    Span t = span_at(at->v, image->height, sampler->wrap[1], at->is_nearest);
    if (!anywhere(~at->is_nearest & at->is_wanted))
        return bordered(gathered(pixels, t.texels[0] * image->width + s.texels[0]), s.is_border[0] | t.is_border[0],
                        border);
    bool are_neighbours = !anywhere((s.texels[1] != s.texels[0] + 1) & at->is_wanted);
    OpenColors rows[2];
#pragma GCC unroll 2
    for (int j = 0; j < 2; j++) {
        Whole row = t.texels[j] * image->width;
        Pairs texels = are_neighbours
                           ? gathered_pairs(pixels, (row + s.texels[0]) & at->is_wanted)
                           : (Pairs){gathered(pixels, row + s.texels[0]), gathered(pixels, row + s.texels[1])};
        rows[j] = colors_mixed(bordered(texels.first, s.is_border[0] | t.is_border[j], border),
                               bordered(texels.second, s.is_border[1] | t.is_border[j], border), s.share);
    }
    return colors_mixed(rows[0], rows[1], t.share);
}

/* The power of two by which the texture is shrunk. As in llvmpipe, it is straight between whole powers of the square. */
ALWAYS_INLINE Real level_of_detail(const Sampler *sampler, const Image *base, Real u, Real v)
{
    u *= (float)base->width, v *= (float)base->height;
    Real rightward = change_rightward(u) * change_rightward(u) + change_rightward(v) * change_rightward(v);
    Real upward = change_upward(u) * change_upward(u) + change_upward(v) * change_upward(v);
    Real detail = to_real((Whole)real_greatest(rightward, upward)) * (0.5F / (1 << 23)) - 63.5F;
    return real_clamped(detail + sampler->lod_bias, sampler->min_lod, sampler->max_lod);
}

static int last_level(const Texturing *texturing)
{
    const Image *base = &texturing->texture->levels[texturing->sampler.base_level];
    int halvings = 31 - __builtin_clz((unsigned)(base->width | base->height));
    int allowed =
        (int)least((float)texturing->sampler.max_level, TEXTURE_MAX_LEVELS - 1) - texturing->sampler.base_level;
    return halvings < allowed ? halvings : allowed;
}

static void choose_levels(const Texturing *texturing, Lookups *lookups, uint32_t count)
{
    const Sampler sampler = texturing->sampler;
    float last = sampler.min_filter >= GL_NEAREST_MIPMAP_NEAREST ? (float)last_level(texturing) : 0;
    for (Lookups *at = lookups; at < lookups + count; at++) {
        at->v = texturing->lookup == LOOKUP_1D ? real(0.5F) : at->v;
        Real detail = sampler.min_filter == sampler.mag_filter
                          ? real(0.0F)
                          : level_of_detail(&sampler, &texturing->texture->levels[sampler.base_level], at->u, at->v);
        /* The filters that blend texels have odd numbers. */
        at->is_nearest =
            (whole_where(detail > 0, whole((int)sampler.min_filter), whole((int)sampler.mag_filter)) & 1) == 0;
        detail = real_clamped(detail, 0, last);
        at->levels =
            sampler.min_filter >= GL_NEAREST_MIPMAP_LINEAR ? truncated(detail * 256) : truncated(detail + 0.5F) * 256;
    }
}

ALWAYS_INLINE void sample_all(const Texturing *texturing, Sampler sampler, Lookups *lookups, uint32_t count)
{
    Bits border = colors_all(sampler.border_color);
    for (Lookups *at = lookups; at < lookups + count; at++) {
        /* A block's squares are mostly at the same levels. These are the least and the greatest that are wanted. */
        int first = whole_smallest(whole_where(at->is_wanted, at->levels, whole(INT16_MAX))) >> 8;
        int last = (255 - whole_smallest(-at->levels & at->is_wanted)) >> 8;
        OpenColors texels = {0};
        for (int level = first; level <= last; level++) {
            OpenColors sampled =
                sample_level(&sampler, &texturing->texture->levels[sampler.base_level + level], at, border);
            Whole share = whole_least(whole_greatest(at->levels - 256 * (level - 1), whole(0)), whole(256));
            texels = level == first ? sampled : colors_mixed(texels, sampled, share);
        }
        at->texels = colors_closed(texels);
    }
}

void sampling_texture(const Painter *painter, Lookups *lookups, uint32_t count)
{
    const Texturing *texturing = painter->batch->setup.texturing;
    const Sampler *sampler = &texturing->sampler;
    choose_levels(texturing, lookups, count);
    if (sampler->wrap[0] == GL_REPEAT && sampler->wrap[1] == GL_REPEAT) /* the usual case is compiled apart */
        sample_all(texturing, (Sampler){.wrap = {GL_REPEAT, GL_REPEAT}, .base_level = sampler->base_level}, lookups,
                   count);
    else
        sample_all(texturing, *sampler, lookups, count);
}
