#include "render/painter/colors.h"
#include "render/painter/work.h"

#include <GL/gl.h>
#include <sys/param.h>

Painter *painter_new(void)
{
    return memory_aligned(1, sizeof(Painter));
}

void painter_free(Painter *painter)
{
    array_free(&painter->corners);
    array_free(&painter->indices);
    free(painter);
}

void painter_aim(Painter *painter, Sheet *sheet, Rows rows, ShadowLayers shadows)
{
    painter->sheet = sheet;
    painter->rows = rows;
    painter->shadows = shadows;
}

static Bounds bounds_of(const Painter *painter, const Pipeline *pipeline, float pixel_scale)
{
    int height = painter->sheet->height;
    Rect area = {0, height - painter->rows.end, painter->sheet->width, painter->rows.end - painter->rows.first};
    if (pipeline->scissor_test)
        area = rect_overlap(area, rect_scaled(pipeline->scissor, pixel_scale));
    return (Bounds){area.x, height - area.y - area.height, area.x + area.width, height - area.y};
}

void painter_clear(Painter *painter, const Draw *clear, float pixel_scale)
{
    const Pipeline *pipeline = clear->state->pipeline;
    const Clear *values = clear->clear;
    uint32_t stencil_bits = values->buffers & GL_STENCIL_BUFFER_BIT ? pipeline->stencil.written_bits << DEPTH_BITS : 0;
    uint32_t depth_bits = values->buffers & GL_DEPTH_BUFFER_BIT && pipeline->depth_write ? DEPTH_LEVELS : 0;
    Whole depths = rounded(real_clamped(real(values->depth), 0, 1) * (float)DEPTH_LEVELS);
    Cell value = {depths | (int32_t)((uint32_t)values->stencil << DEPTH_BITS), colors_all(values->color)};
    Cell mask = {whole((int32_t)(stencil_bits | depth_bits)),
                 (Bits){0} + (values->buffers & GL_COLOR_BUFFER_BIT ? written_channels(pipeline) : 0)};
    if (!painter->sheet->has_stencil) /* it is all zeros, so need not be kept */
        value.depths = depths, mask.depths |= whole(depth_bits ? -1 : 0);
    Bounds bounds = bounds_of(painter, pipeline, pixel_scale);
    if (bounds.left < bounds.right && bounds.top < bounds.bottom)
        sheet_fill(painter->sheet, bounds, value, mask);
}

static bool keeps_nearer(const Pipeline *pipeline)
{
    return !pipeline->stencil.enabled && pipeline->depth_test &&
           (pipeline->depth_function == GL_LESS || pipeline->depth_function == GL_LEQUAL);
}

bool painter_hides(const Painter *painter, const Placement *placement, const Batch *batch)
{
    const DrawState *state = placement->draw->state;
    const float *range = state->view->depth_range;
    if (!placement->is_past_near_plane || !keeps_nearer(state->pipeline) || state->pipeline->offset_fill ||
        range[0] != 0 || range[1] != 1 || (batch->index_count > 0 && !keeps_nearer(&batch->setup.pipeline)))
        return false;
    float reach = painter->sheet->samples > 1 ? 0.4F : 0.02F, last_row = (float)painter->sheet->height - 1;
    Float4 low = placement->low - reach, high = placement->high + reach;
    Bounds box = {(int)ceilf(greatest(low[0], 0)), (int)ceilf(greatest(last_row - high[1], (float)painter->rows.first)),
                  (int)floorf(least(high[0] + 1, (float)painter->sheet->width)),
                  (int)floorf(least(last_row - low[1] + 1, (float)painter->rows.end))};
    /* planes.c lets a triangle's depths reach a little past its corners'. */
    float nearest = placement->low[2] - 0.05F * (placement->high[2] - placement->low[2]) - 2e-6F;
    return box.left >= box.right || box.top >= box.bottom ||
           sheet_is_nearer(painter->sheet, box, (int32_t)(greatest(0.5F + 0.5F * nearest, 0) * (float)DEPTH_LEVELS));
}

static unsigned slots_used(const Painter *painter, const Defines *defines)
{
    bool per_pixel = defines_light_pixels(defines);
    const Pipeline *pipeline = &painter->batch->setup.pipeline;
    bool needs_color =
        written_channels(pipeline) || pipeline->stencil.enabled || defines->ALPHA_FUNCTION || defines->ROUND_POINTS;
    bool needs_eye = per_pixel || defines->ROUND_POINTS || painter->has_smooth_lines;
    return (needs_color ? 1U << SLOT_COLOR : 0) | (per_pixel || defines->SEPARATE_SPECULAR ? 1U << SLOT_SECOND : 0) |
           (needs_eye ? 1U << SLOT_EYE : 0) | (defines->TEXTURE_COUNT || defines->FOG_MODE ? 1U << SLOT_UV : 0);
}

static void take_up(Painter *painter, const Batch *batch)
{
    const Setup *setup = &batch->setup;
    const float *range = setup->view.depth_range;
    Rect area = rect_scaled(setup->view.viewport, setup->pixel_scale);
    Float4 half = {(float)area.width / 2, -(float)area.height / 2, (range[1] - range[0]) / 2, 1};
    painter->batch = batch;
    painter->viewport_scale = half;
    painter->viewport_middle = (Float4){(float)area.x + half[0], (float)(painter->sheet->height - area.y) + half[1],
                                        (range[0] + range[1]) / 2};
    painter->bounds = bounds_of(painter, &setup->pipeline, setup->pixel_scale);
    painter->has_smooth_lines =
        setup->pipeline.line_smooth && variant_shape(setup->variant) == PRIMITIVE_LINES && painter->sheet->samples == 1;
    painter->line_pixels = greatest(setup_line_pixels(setup), 1);
    painter->used_slots = slots_used(painter, &batch->defines);
}

void painter_draw(Painter *painter, const Batch *batch)
{
    take_up(painter, batch);
    if (painter->bounds.left >= painter->bounds.right || painter->bounds.top >= painter->bounds.bottom)
        return;
    fragments_prepare(painter);
    corners_make(painter);
    clipping_list(painter);
    figures_draw(painter);
}
