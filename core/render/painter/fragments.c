/* The painter's work on pixels. For small figures, one pass finds the samples that each visit wins, and a second
 * colours them. Neither has a branch that turns on a figure's shape, as that could not be predicted. */
#include "render/painter/colors.h"
#include "render/painter/dialect.h"

#include <GL/gl.h>
#include <sys/param.h>

typedef struct {
    int figure;
    Cell *cells;
    Whole x, y;
    int samples;
    const Lookups *lookups;
} Visit;

void fragments_prepare(Painter *painter)
{
    const Setup *setup = &painter->batch->setup;
    const Pipeline *pipeline = &setup->pipeline;
    Bounds bounds = painter->bounds;
    bool blends_over = setup_blends_over(setup);
    Rules *rules = &painter->rules;
    rules->sheet = *painter->sheet;
    rules->bounds = bounds;
    rules->is_ragged = (bounds.left | bounds.right) % BLOCK_WIDTH || (bounds.top | bounds.bottom) % BLOCK_HEIGHT;
    rules->has_four_edges = variant_shape(setup->variant) != PRIMITIVE_TRIANGLES;
    bool is_tested = pipeline->depth_test || pipeline->stencil.enabled;
    bool discards = painter->batch->defines.ALPHA_FUNCTION || painter->batch->defines.ROUND_POINTS;
    rules->tests_late = is_tested && (discards || pipeline->stencil.enabled);
    rules->tests_early = is_tested && !rules->tests_late;
    rules->depth_test = comparison_of(pipeline->depth_test ? pipeline->depth_function : GL_ALWAYS);
    rules->written_depth_bits = whole(pipeline->depth_test && setup_writes_depth(setup) ? (int)DEPTH_LEVELS : 0);
    rules->channels = whole((int32_t)written_channels(pipeline));
    rules->blends = pipeline->blend || blends_over;
    rules->source_factor = blends_over ? GL_SRC_ALPHA : pipeline->blend_source;
    rules->destination_factor = blends_over ? GL_ONE_MINUS_SRC_ALPHA : pipeline->blend_destination;
    rules->is_flat = slot_is_flat(painter, SLOT_COLOR);
    rules->is_plain = painter->used_slots == 1U << SLOT_COLOR && !discards && !rules->tests_late && !rules->blends;
}

ALWAYS_INLINE Cell *cells_at(const Rules *rules, uint32_t column, uint32_t row, int samples)
{
    return rules->sheet.cells + (size_t)(row * (uint32_t)rules->sheet.blocks_across + column) * (size_t)samples;
}

ALWAYS_INLINE Visit visit_of(const Rules *rules, uint32_t packed, int samples)
{
    Whole all = whole((int32_t)packed);
    return (Visit){
        (int)(packed % GROUP),
        cells_at(rules, packed >> VISIT_COLUMN_SHIFT & VISIT_MOST_COLUMN, packed >> VISIT_ROW_SHIFT, samples),
        (all >> (VISIT_COLUMN_SHIFT - BLOCK_WIDTH_BITS) & VISIT_MOST_COLUMN * BLOCK_WIDTH) | LANE_COLUMNS,
        (all >> (VISIT_ROW_SHIFT - 1) & ~1) | LANE_ROWS,
        samples,
        NULL};
}

/* Some subpixels right of and below the centres. */
ALWAYS_INLINE Real plane_beside(const Plane *plane, const Visit *visit, const int offset[2])
{
    Real x = to_real(visit->x), y = to_real(visit->y);
    if (visit->samples > 1) {
        x += 0.5F - planes_origin(visit->samples) + (float)offset[0] / SUBPIXELS;
        y += 0.5F - planes_origin(visit->samples) + (float)offset[1] / SUBPIXELS;
    }
    int i = visit->figure;
    return fused(real(plane->downward[i]), y, fused(real(plane->rightward[i]), x, real(plane->origin[i])));
}

ALWAYS_INLINE Real plane_at(const Plane *plane, const Visit *visit)
{
    return plane_beside(plane, visit, (const int[]){0, 0});
}

/* Puts one sample through the depth test, and if it is late the stencil test, and says where it passed. */
ALWAYS_INLINE Truth test_sample(const Painter *painter, const Rules *rules, const Visit *visit, int sample,
                                Truth covers, bool is_late)
{
    const Stencil *stencil = &painter->batch->setup.pipeline.stencil;
    Cell *cell = &visit->cells[sample];
    Real depth = plane_beside(&painter->planes[SLOT_PLACE][2], visit, SAMPLE_OFFSETS[sample]);
    Whole ours = rounded(real_clamped(depth, 0, 1) * (float)DEPTH_LEVELS);
    Truth passes = comparison_holds(rules->depth_test, ours - (cell->depths & (int)DEPTH_LEVELS));
    passes &= is_late && stencil->enabled ? stencil_apply(stencil, cell, covers, passes) : covers;
    cell->depths = whole_where(passes & rules->written_depth_bits, ours, cell->depths);
    return passes;
}

/* How the edge functions there differ from those at the sheet's first pixel. */
typedef struct {
    Bits edges[4];
} Steps;

ALWAYS_INLINE Steps steps_to(const Painter *painter, const Rules *rules, const Visit *visit)
{
    Steps steps = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (i < 3 || rules->has_four_edges)
            steps.edges[i] = painter->edges[i].rightward[visit->figure] * (Bits)visit->x +
                             painter->edges[i].downward[visit->figure] * (Bits)visit->y;
    }
    return steps;
}

/* With one sample, whether the visit wins each pixel. With more, bit n of a lane is for sample n. */
ALWAYS_INLINE Whole samples_won(const Painter *painter, const Rules *rules, const Visit *visit, Steps steps)
{
    const int samples = visit->samples;
    Whole won = {0}, is_out = rules->is_ragged ? ~bounds_hold(rules->bounds, visit->x, visit->y) : whole(0);
#pragma GCC unroll 4
    for (int sample = 0; sample < samples; sample++) {
        Bits outside = (Bits)is_out;
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            if (i < 3 || rules->has_four_edges)
                outside |= steps.edges[i] + painter->edges[i].origin[sample][visit->figure];
        }
        Truth covers = (Whole)outside > -1;
        if (rules->tests_early)
            covers = test_sample(painter, rules, visit, sample, covers, false);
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

/* Keeps a visit for the second pass if it wins anything. Returns how many are kept. */
ALWAYS_INLINE uint32_t keep(Painter *painter, uint32_t kept, uint32_t packed, Whole won, int samples)
{
    painter->visits[kept] = packed;
    painter->passed[kept] = won;
    return kept + anywhere(samples > 1 ? -won : won);
}

ALWAYS_INLINE void look_up(const Painter *painter, uint32_t first, uint32_t count, int samples, Lookups *lookups)
{
    for (uint32_t i = 0; i < count; i++) {
        Visit visit = visit_of(&painter->rules, painter->visits[first + i], samples);
        Quad uv = slot_of(painter, &visit, SLOT_UV, real(1.0F));
        Real inverse = 1 / uv.w;
        lookups[i].u = uv.x * inverse, lookups[i].v = uv.y * inverse;
        lookups[i].is_wanted = painter->passed[first + i] != 0;
    }
    sampling_texture(painter, lookups, count);
}

ALWAYS_INLINE void color_visits(const Painter *painter, uint32_t count, int samples, bool is_plain)
{
    const Rules rules = painter->rules; /* a copy, which storing pixels cannot be taken to change */
    Lookups lookups[32];
    for (uint32_t i = 0; i < count; i++) {
        if (!is_plain && i % COUNT_OF(lookups) == 0 && painter->batch->defines.TEXTURE_COUNT)
            look_up(painter, i, MIN(count - i, COUNT_OF(lookups)), samples, lookups);
        Visit visit = visit_of(&rules, painter->visits[i], samples);
        visit.lookups = &lookups[i % COUNT_OF(lookups)];
        color_in(painter, &rules, &visit, painter->passed[i], is_plain);
    }
}

/* Calls a function with constants for its last two arguments, so that it is compiled for each case. */
#define SPECIALISED(function, ...)                                                                                     \
    (painter->rules.sheet.samples == 1                                                                                 \
         ? (painter->rules.is_plain ? function(__VA_ARGS__, 1, true) : function(__VA_ARGS__, 1, false))                \
         : (painter->rules.is_plain ? function(__VA_ARGS__, SHEET_MOST_SAMPLES, true)                                  \
                                    : function(__VA_ARGS__, SHEET_MOST_SAMPLES, false)))

static void color_kept(const Painter *painter, uint32_t count)
{
    if (painter->used_slots & 1U << SLOT_COLOR)
        SPECIALISED(color_visits, painter, count);
}

ALWAYS_INLINE uint32_t test_visits(Painter *painter, int samples)
{
    const Rules rules = painter->rules;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = painter->visit_count; i < count; i++) {
        Visit visit = visit_of(&rules, painter->visits[i], samples);
        kept = keep(painter, kept, painter->visits[i],
                    samples_won(painter, &rules, &visit, steps_to(painter, &rules, &visit)), samples);
    }
    return kept;
}

void fragments_draw_visits(Painter *painter)
{
    if (painter->visit_count > 0)
        color_kept(painter, painter->rules.sheet.samples == 1 ? test_visits(painter, 1)
                                                              : test_visits(painter, SHEET_MOST_SAMPLES));
    painter->visit_count = 0;
}

/* Plain colours are filled in at once. Others go through the second pass. */
ALWAYS_INLINE void draw_runs(Painter *painter, int figure, const Run *runs, int count, int samples, bool is_plain)
{
    const Rules rules = painter->rules;
    uint32_t kept = 0;
    Steps across = steps_to(painter, &rules, &(Visit){.figure = figure, .x = whole((int)BLOCK_WIDTH)});
    for (const Run *run = runs; run < runs + count; run++) {
        uint32_t packed = (uint32_t)(figure | run->column << VISIT_COLUMN_SHIFT | run->row << VISIT_ROW_SHIFT);
        Visit visit = visit_of(&rules, packed, samples);
        visit.figure = figure;
        Steps steps = steps_to(painter, &rules, &visit);
        for (int left = run->count; left > 0; left--) {
            Whole won = samples_won(painter, &rules, &visit, steps);
            if (is_plain && anywhere(samples > 1 ? -won : won))
                color_in(painter, &rules, &visit, won, true);
            if (!is_plain && (kept = keep(painter, kept, packed, won, samples)) == MOST_VISITS)
                color_kept(painter, kept), kept = 0;
            packed += 1 << VISIT_COLUMN_SHIFT;
            visit.cells += samples;
            visit.x += BLOCK_WIDTH;
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++)
                steps.edges[i] += across.edges[i];
        }
    }
    color_kept(painter, kept);
}

void fragments_draw_runs(Painter *painter, int figure, const Run *runs, int count)
{
    fragments_draw_visits(painter);
    SPECIALISED(draw_runs, painter, figure, runs, count);
}
