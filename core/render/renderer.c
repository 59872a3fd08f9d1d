#include "render/target.h"

#include "render/culling.h"
#include "render/order.h"
#include "render/shadow_maps.h"
#include "render/stream.h"

struct Renderer {
    Target target;
    Target aside; /* the copy; or while that is drawn on, the picture */
    float picture_scale;
    Array(Target) waiting;
    Stream stream;
    DrawOrder order;
    Repaints repaints;
    Lens lens;
    Culling culling;
    ShadowMaps shadow_maps;
    bool was_heavy; /* the last frame */
};

Renderer *renderer_new(void)
{
    Renderer *renderer = memory_zeroed(1, sizeof *renderer);
    GLint subpixel_bits, flags;
    GLfloat line_widths[2];
    glGetIntegerv(GL_SUBPIXEL_BITS, &subpixel_bits);
    glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, line_widths);
    const char *driver = (const char *)glGetString(GL_RENDERER);
    renderer->culling.is_software = strstr(driver, "llvmpipe") || strstr(driver, "softpipe");
    renderer->shadow_maps.side = renderer->culling.is_software ? 1024 : 2048;
    renderer->culling.has_fine_grid = subpixel_bits >= 8;
    renderer->culling.shortcuts = SHORTCUT_ALL;
    renderer->stream = (Stream){.batch = batch_new(),
                                .shortcuts = SHORTCUT_ALL,
                                .widest_line = flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT ? 1 : line_widths[1]};
    return renderer;
}

void renderer_free(Renderer *renderer)
{
    if (!renderer)
        return;
    target_free(&renderer->target);
    target_free(&renderer->aside);
    array_each (target, &renderer->waiting)
        target_free(target);
    array_free(&renderer->waiting);
    stream_free(&renderer->stream);
    shadow_maps_free(&renderer->shadow_maps);
    culling_free(&renderer->culling);
    array_free(&renderer->order);
    array_free(&renderer->repaints);
    free(renderer);
}

void renderer_set_shortcuts(Renderer *renderer, unsigned shortcuts)
{
    renderer->stream.shortcuts = renderer->culling.shortcuts = shortcuts;
}

static void fit_stream_to_target(Renderer *renderer, float pixel_scale)
{
    Stream *stream = &renderer->stream;
    stream->batch->setup.pixel_scale = pixel_scale;
    stream->batch->is_described = false;
    stream->is_multisampled = renderer->target.samples > 1;
    SamplePattern *pattern = &renderer->culling.samples;
    *pattern = (SamplePattern){
        .count = renderer->target.samples, .width = renderer->target.width, .height = renderer->target.height};
    if (stream->is_multisampled)
        glGetIntegerv(GL_SAMPLES, &pattern->count);
    for (int i = 0; stream->is_multisampled && i < pattern->count && i < MOST_MAPPED_SAMPLES; i++) {
        glGetMultisamplefv(GL_SAMPLE_POSITION, (GLuint)i, (float *)&pattern->offsets[i]);
        pattern->offsets[i] -= (Float4){0.5F, 0.5F};
    }
}

bool renderer_resize(Renderer *renderer, int width, int height, float pixel_scale, int samples, Error *error)
{
    Rect size = rect_scaled((Rect){0, 0, width, height}, pixel_scale);
    batch_draw(renderer->stream.batch);
    if (!target_resize(&renderer->target, size.width, size.height, samples, error))
        return false;
    fit_stream_to_target(renderer, pixel_scale);
    return true;
}

static void clear(Batch *batch, const Draw *draw)
{
    batch_draw(batch);
    setup_apply_masks(draw->state->pipeline, batch->setup.pixel_scale);
    const Clear *values = draw->clear;
    glClearColor(values->color[0], values->color[1], values->color[2], 1);
    glClearDepth(values->depth);
    glClearStencil(values->stencil);
    glClear(values->buffers & (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT));
    if (!draw->state->pipeline->scissor_test)
        glFlush(); /* it can be done while the draws are still being culled */
}

static void finish_run(Renderer *renderer)
{
    Culling *culling = &renderer->culling;
    culling_run(culling, renderer->stream.batch->setup.pixel_scale);
    array_each (placed, &culling->run) {
        if (placed->kept_count > 0)
            stream_draw(&renderer->stream, &placed->placement, culling_kept(culling, placed), placed->kept_count);
    }
    culling->run.count = 0;
}

static void render(Renderer *renderer, const Draw *draw)
{
    Batch *batch = renderer->stream.batch;
    if (!culling_admits(&renderer->culling, draw))
        finish_run(renderer);
    if (!draw->mesh) {
        clear(batch, draw);
        return;
    }
    if (draw->state->view != renderer->lens.view)
        lens_make(&renderer->lens, draw->state->view, batch->setup.pixel_scale);
    culling_add(&renderer->culling, draw, &renderer->lens);
}

/* For when the blocks that were last seen may be gone, and their addresses used again. */
static void forget_addresses(Renderer *renderer)
{
    renderer->lens.view = NULL;
    renderer->stream.batch->state = NULL;
}

static void render_in_order(Renderer *renderer, const Draw *draws, size_t count)
{
    for (size_t i = 0; i < count; i++)
        render(renderer, &draws[i]);
    finish_run(renderer);
}

static void paint_casters(void *painter, const Draw *draws, size_t count)
{
    Renderer *renderer = painter;
    render_in_order(renderer, draws, count);
    batch_draw(renderer->stream.batch);
    forget_addresses(renderer);
}

static void cast_shadows(Renderer *renderer, const Frame *frame, const DrawState *state)
{
    Batch *batch = renderer->stream.batch;
    finish_run(renderer);
    batch_draw(batch);
    float pixel_scale = batch->setup.pixel_scale;
    batch->setup.pixel_scale = 1;
    renderer->culling.samples = (SamplePattern){.count = 1};
    shadow_maps_draw(&renderer->shadow_maps, frame, state, batch->setup.shadows, paint_casters, renderer);
    target_bind(&renderer->target);
    fit_stream_to_target(renderer, pixel_scale);
}

static void render_sorted(Renderer *renderer, const Frame *frame, size_t first, size_t end)
{
    order_draws(&renderer->order, &renderer->repaints, frame->draws.items + first, end - first);
    const Environment *environment = NULL;
    array_each (entry, &renderer->order) {
        const DrawState *state = entry->draw->state;
        bool is_new_view = entry->draw->mesh && state->pipeline->lighting && state->environment != environment;
        environment = is_new_view ? state->environment : environment;
        if (is_new_view && environment_has_shadows(environment))
            cast_shadows(renderer, frame, state);
        render(renderer, entry->draw);
    }
    finish_run(renderer);
}

void renderer_draw(Renderer *renderer, const Frame *frame, size_t first, size_t end)
{
    if (first == end)
        return;
    forget_addresses(renderer);
    target_touch(&renderer->target);
    if (frame->sorted)
        render_sorted(renderer, frame, first, end);
    else
        render_in_order(renderer, frame->draws.items + first, end - first);
}

bool renderer_prefers_whole_frames(const Renderer *renderer)
{
    return renderer->was_heavy;
}

bool renderer_flush(Renderer *renderer, Error *error)
{
    Batch *batch = renderer->stream.batch;
    batch_draw(batch);
    if (!batch->has_failed)
        return true;
    *error = batch->failure;
    batch->has_failed = false;
    return false;
}

void renderer_end_frame(Renderer *renderer)
{
    uploads_end_frame(&renderer->stream.batch->uploads);
    renderer->stream.material.short_runs = 0;
    renderer->was_heavy = culling_end_frame(&renderer->culling);
    glFlush();
}

void renderer_finish(Renderer *renderer)
{
    batch_draw(renderer->stream.batch);
    glFinish();
}

void renderer_read(Renderer *renderer, PixelKind buffer, Rect area, void *pixels)
{
    batch_draw(renderer->stream.batch);
    target_read(&renderer->target, buffer, area, pixels);
}

void renderer_present(Renderer *renderer, int width, int height)
{
    batch_draw(renderer->stream.batch);
    target_present(&renderer->target, width, height);
}

static void trade_targets(Renderer *renderer)
{
    batch_draw(renderer->stream.batch);
    Target other = renderer->aside;
    renderer->aside = renderer->target;
    renderer->target = other;
}

bool renderer_begin_copy(Renderer *renderer, int width, int height, float pixel_scale, Error *error)
{
    renderer->picture_scale = renderer->stream.batch->setup.pixel_scale;
    trade_targets(renderer);
    if (!renderer_resize(renderer, width, height, pixel_scale, 1, error)) {
        renderer_end_copy(renderer);
        return false;
    }
    target_copy(&renderer->aside, &renderer->target);
    return true;
}

void renderer_end_copy(Renderer *renderer)
{
    trade_targets(renderer);
    target_bind(&renderer->target);
    fit_stream_to_target(renderer, renderer->picture_scale);
}

static Target *waiting_target(Renderer *renderer, size_t number)
{
    while (renderer->waiting.count <= number)
        array_push(&renderer->waiting, (Target){0});
    return &renderer->waiting.items[number];
}

void renderer_switch_target(Renderer *renderer, size_t from, size_t to)
{
    batch_draw(renderer->stream.batch);
    *waiting_target(renderer, from) = renderer->target;
    renderer->target = *waiting_target(renderer, to);
    *waiting_target(renderer, to) = (Target){0};
    target_bind(&renderer->target);
    fit_stream_to_target(renderer, 1);
}

void renderer_paste_target(Renderer *renderer, size_t number, int x, int y)
{
    batch_draw(renderer->stream.batch);
    target_paste(waiting_target(renderer, number), &renderer->target, x, y);
}

void renderer_free_target(Renderer *renderer, size_t number)
{
    target_free(waiting_target(renderer, number));
}
