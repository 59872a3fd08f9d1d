/* One figure's visit to one block: what its planes hold there, and which samples it wins. */
#pragma once

#include "render/painter/sampling.h"

typedef struct {
    int figure;
    Cell *cells;
    Whole x, y;
    int samples;
    const Lookups *lookups;
} Visit;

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
    Whole ours = rounded(real_least(real_greatest(depth, real(painter->nearest_depths[visit->figure])), real(1.0F)) *
                         (float)DEPTH_LEVELS);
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
