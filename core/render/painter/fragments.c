/* The painter's work on pixels. One pass finds the samples that each visit wins, and a second colours them. Neither
 * has a branch that turns on a triangle's shape, as those of small triangles cannot be predicted. */
#include "render/painter/colors.h"
#include "render/painter/dialect.h"

#include <GL/gl.h>

typedef struct {
    int triangle;
    Cell *cells;
    Whole x, y;
} Visit;

/* What is the same for all the visits. It is a copy, which storing pixels cannot be taken to change. */
typedef struct {
    Sheet sheet;
    Bounds bounds;
    Truth passes_less, passes_equal, passes_greater, writes_depth;
    uint32_t channels;
    Enum source_factor, destination_factor;
    bool is_ragged; /* the bounds cut through blocks */
    bool tests_depth, blends, discards, is_flat;
} Rules;

static Rules rules_of(const Painter *painter)
{
    const Setup *setup = &painter->batch->setup;
    const Pipeline *pipeline = &setup->pipeline;
    Bounds bounds = painter->bounds;
    bool blends_over = setup_blends_over(setup);
    return (Rules){
        .sheet = *painter->sheet,
        .bounds = bounds,
        .passes_less = whole(pipeline->depth_function & 1 ? -1 : 0),
        .passes_equal = whole(pipeline->depth_function & 2 ? -1 : 0),
        .passes_greater = whole(pipeline->depth_function & 4 ? -1 : 0),
        .writes_depth = whole(setup_writes_depth(setup) ? -1 : 0),
        .channels = written_channels(pipeline),
        .source_factor = blends_over ? GL_SRC_ALPHA : pipeline->blend_source,
        .destination_factor = blends_over ? GL_ONE_MINUS_SRC_ALPHA : pipeline->blend_destination,
        .is_ragged = (bounds.left | bounds.right) % BLOCK_WIDTH || (bounds.top | bounds.bottom) % BLOCK_HEIGHT,
        .tests_depth = pipeline->depth_test,
        .blends = pipeline->blend || blends_over,
        .discards = painter->batch->defines.ALPHA_FUNCTION || painter->batch->defines.ROUND_POINTS,
        .is_flat = slot_is_flat(painter, SLOT_COLOR),
    };
}

ALWAYS_INLINE Visit visit_of(const Rules *rules, uint32_t packed, int samples)
{
    int column = (int)(packed >> VISIT_COLUMN_SHIFT & VISIT_MOST_COLUMN), row = (int)(packed >> VISIT_ROW_SHIFT);
    return (Visit){(int)(packed % GROUP),
                   rules->sheet.cells + (size_t)((row * rules->sheet.blocks_across + column) * samples),
                   column * BLOCK_WIDTH + LANE_COLUMNS, row * BLOCK_HEIGHT + LANE_ROWS};
}

ALWAYS_INLINE Real plane_at(const Plane *plane, const Visit *visit)
{
    int i = visit->triangle;
    return fused(real(plane->downward[i]), to_real(visit->y),
                 fused(real(plane->rightward[i]), to_real(visit->x), real(plane->origin[i])));
}

/* Keeps the nearer depths of one sample, and says where the visit's were. */
ALWAYS_INLINE Truth test_depth(const Painter *painter, const Rules *rules, const Visit *visit, int sample, int samples,
                               Truth covers)
{
    const Plane *plane = &painter->planes[SLOT_PLACE][2];
    Real depth = plane_at(plane, visit);
    if (samples > 1)
        depth += plane->rightward[visit->triangle] * ((float)SAMPLE_OFFSETS[sample][0] / SUBPIXELS) +
                 plane->downward[visit->triangle] * ((float)SAMPLE_OFFSETS[sample][1] / SUBPIXELS);
    Whole ours = rounded(real_clamped(depth, 0, 1) * (float)DEPTH_LEVELS), known = visit->cells[sample].depths;
    covers &= ((ours < known) & rules->passes_less) | ((ours == known) & rules->passes_equal) |
              ((ours > known) & rules->passes_greater);
    visit->cells[sample].depths = whole_where(covers & rules->writes_depth, ours, known);
    return covers;
}

/* Bit n of a lane is set if the visit wins that pixel's sample n. */
ALWAYS_INLINE Whole samples_won(const Painter *painter, const Rules *rules, const Visit *visit, int samples)
{
    Bits steps[3];
    Whole won = {0}, is_out = rules->is_ragged ? ~bounds_hold(rules->bounds, visit->x, visit->y) : whole(0);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        steps[i] = painter->edges[i].rightward[visit->triangle] * (Bits)visit->x +
                   painter->edges[i].downward[visit->triangle] * (Bits)visit->y;
#pragma GCC unroll 4
    for (int sample = 0; sample < samples; sample++) {
        Bits outside = (Bits)is_out;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            outside |= steps[i] + painter->edges[i].origin[sample][visit->triangle];
        Truth covers = (Whole)outside > -1;
        if (rules->tests_depth && !rules->discards)
            covers = test_depth(painter, rules, visit, sample, samples, covers);
        won |= samples > 1 ? covers & 1 << sample : covers;
    }
    return won;
}

ALWAYS_INLINE Quad slot_of(const Painter *painter, const Visit *visit, Slot slot, Real w)
{
    const Plane *planes = painter->planes[slot];
    return scaled(quad(plane_at(&planes[0], visit), plane_at(&planes[1], visit), plane_at(&planes[2], visit),
                       plane_at(&planes[3], visit)),
                  w);
}

ALWAYS_INLINE Quad textured(const Painter *painter, Quad color, Quad uv, Truth is_wanted)
{
    const TextureDefines *defines = painter->batch->defines.textures;
    Quad sources[7];
    sources[0] = sampling_texture(painter, uv, is_wanted);
    sources[4] = spread(painter->batch->uniforms.texture_color[0]);
    sources[5] = sources[6] = color;
    return mixed_in((int)defines->color, (int)defines->alpha, sources);
}

/* The fragment shader. It takes out of `won` what it discards. */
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
        color = textured(painter, color, slot_of(painter, visit, SLOT_UV, w), *won != 0);
    if (defines->SEPARATE_SPECULAR)
        color = highlighted(painter, color, lit.highlight);
    if (defines->FOG_MODE)
        color = fogged(painter, color, slot_of(painter, visit, SLOT_EYE, w).w);
    if (defines->ALPHA_FUNCTION)
        *won &= passes_alpha_test(painter, color.w);
    if (defines->ROUND_POINTS) {
        Quad place = slot_of(painter, visit, SLOT_EYE, w);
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

ALWAYS_INLINE void color_in(const Painter *painter, const Rules *rules, const Visit *visit, Whole won, int samples,
                            bool is_plain)
{
    Real w = 1 / plane_at(&painter->planes[SLOT_PLACE][3], visit);
    Quad color = slot_of(painter, visit, SLOT_COLOR, rules->is_flat ? real(1.0F) : w);
    if (!is_plain)
        color = shaded(painter, visit, color, w, &won);
    Bits packed = colors_packed(color);
#pragma GCC unroll 4
    for (int sample = 0; sample < samples; sample++) {
        Truth wins = samples > 1 ? (won & 1 << sample) != 0 : won;
        if (!is_plain && rules->tests_depth && rules->discards)
            wins = test_depth(painter, rules, visit, sample, samples, wins);
        Bits *colors = &visit->cells[sample].colors;
        *colors = (Bits)whole_where(wins & (int32_t)rules->channels,
                                    (Whole)(rules->blends ? blended(rules, packed, *colors) : packed), (Whole)*colors);
    }
}

ALWAYS_INLINE void draw_visits(Painter *painter, const Rules *rules, int samples)
{
    uint32_t live = 0;
    for (uint32_t i = 0, count = painter->visit_count; i < count; i++) {
        uint32_t packed = painter->visits[i];
        Visit visit = visit_of(rules, packed, samples);
        Whole won = samples_won(painter, rules, &visit, samples);
        painter->visits[live] = packed;
        painter->passed[live] = won;
        live += anywhere(samples > 1 ? -won : won);
    }
    bool is_plain = painter->used_slots == 1U << SLOT_COLOR && !rules->discards;
    for (uint32_t i = 0; is_plain && i < live; i++) {
        Visit visit = visit_of(rules, painter->visits[i], samples);
        color_in(painter, rules, &visit, painter->passed[i], samples, true);
    }
    for (uint32_t i = 0; !is_plain && painter->used_slots & 1U << SLOT_COLOR && i < live; i++) {
        Visit visit = visit_of(rules, painter->visits[i], samples);
        color_in(painter, rules, &visit, painter->passed[i], samples, false);
    }
}

void fragments_draw(Painter *painter)
{
    const Rules rules = rules_of(painter);
    if (rules.sheet.samples == 1)
        draw_visits(painter, &rules, 1);
    else
        draw_visits(painter, &rules, SHEET_MOST_SAMPLES);
    painter->visit_count = 0;
}
