/* The painter's work on pixels. For small figures, one pass finds the samples that each visit wins, and a second
 * colours them. Neither has a branch that turns on a figure's shape, as that could not be predicted. */
#include "render/painter/coloring.h"

#include <GL/gl.h>
#include <sys/param.h>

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
    rules->blends_over = rules->source_factor == GL_SRC_ALPHA && rules->destination_factor == GL_ONE_MINUS_SRC_ALPHA;
    rules->is_plain = painter->used_slots == 1U << SLOT_COLOR && !discards && !rules->tests_late;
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

static bool has_one_color(const Painter *painter, int figure)
{
    bool is_even = true;
    for (int i = 0; i <= 4; i++) {
        const Plane *plane = i < 4 ? &painter->planes[SLOT_COLOR][i] : &painter->color_divisors;
        is_even &= plane->rightward[figure] == 0 && plane->downward[figure] == 0;
    }
    return is_even;
}

/* Plain colours are filled in at once. Others go through the second pass. */
ALWAYS_INLINE void draw_runs(Painter *painter, int figure, const Run *runs, int count, int samples, bool is_plain)
{
    const Rules rules = painter->rules;
    uint32_t kept = 0;
    bool is_even = is_plain && has_one_color(painter, figure);
    Bits even_colors = is_even ? plain_colors(painter, &rules, &(Visit){.figure = figure}) : (Bits){0};
    Steps across = steps_to(painter, &rules, &(Visit){.figure = figure, .x = whole((int)BLOCK_WIDTH)});
    for (const Run *run = runs; run < runs + count; run++) {
        uint32_t packed = (uint32_t)(figure | run->column << VISIT_COLUMN_SHIFT | run->row << VISIT_ROW_SHIFT);
        Visit visit = visit_of(&rules, packed, samples);
        visit.figure = figure;
        Steps steps = steps_to(painter, &rules, &visit);
        for (int left = run->count; left > 0; left--) {
            Whole won = samples_won(painter, &rules, &visit, steps);
            if (is_plain && anywhere(samples > 1 ? -won : won))
                store_colors(painter, &rules, &visit, won,
                             is_even ? even_colors : plain_colors(painter, &rules, &visit), true);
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
