#include "render/machinery.h"

#include <sys/param.h>

Renderer *renderer_new(void)
{
    Renderer *renderer = memory_zeroed(1, sizeof *renderer);
    GLint subpixel_bits, flags;
    GLfloat line_widths[2];
    glGetIntegerv(GL_SUBPIXEL_BITS, &subpixel_bits);
    glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, line_widths);
    driver_open(&renderer->driver);
    renderer->stream.batch = batch_new(driver_draw, &renderer->driver, BATCH_VERTICES);
    renderer->bands = renderer->driver.is_software && target_can_flip() ? bands_new() : NULL;
    renderer->shadow_maps.side = renderer->driver.is_software ? 1024 : 2048;
    renderer->has_fine_grid = subpixel_bits >= 8;
    renderer->widest_line = flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT ? 1 : line_widths[1];
    renderer->shortcuts = SHORTCUT_ALL;
    return renderer;
}

void renderer_free(Renderer *renderer)
{
    if (!renderer)
        return;
    bands_free(renderer->bands);
    target_free(&renderer->target);
    target_free(&renderer->aside);
    array_each (target, &renderer->waiting)
        target_free(target);
    array_free(&renderer->waiting);
    stream_free(&renderer->stream);
    driver_close(&renderer->driver);
    shadow_maps_free(&renderer->shadow_maps);
    head_start_free(&renderer->head_start);
    sheet_free(&renderer->shadow_sheet);
    array_free(&renderer->shadow_depths);
    array_free(&renderer->order);
    array_free(&renderer->repaints);
    free(renderer);
}

void renderer_abandon(Renderer *renderer)
{
    if (renderer)
        bands_free(renderer->bands);
}

void renderer_set_shortcuts(Renderer *renderer, unsigned shortcuts)
{
    renderer_wait(renderer);
    renderer->shortcuts = shortcuts;
    renderer->target.needs_driver = renderer->target.needed_driver = false;
}

const char *renderer_route(const Renderer *renderer)
{
    if (renderer->target.is_painted)
        return renderer->head_start.was_kept ? "gimbal's painter, with a head start" : "gimbal's painter";
    return residents_are_in_use(&renderer->driver.residents) ? "OpenGL, from resident meshes"
                                                             : "OpenGL, from streamed vertices";
}

bool renderer_resize(Renderer *renderer, int width, int height, float pixel_scale, int samples, Error *error)
{
    Rect size = rect_scaled((Rect){0, 0, width, height}, pixel_scale);
    renderer_wait(renderer);
    if (!target_resize(&renderer->target, size.width, size.height, samples, renderer_may_paint(renderer), error))
        return false;
    renderer->pixel_scale = pixel_scale;
    return true;
}

bool renderer_flush(Renderer *renderer, Error *error)
{
    renderer_wait(renderer);
    if (!renderer->driver.has_failed)
        return true;
    *error = renderer->driver.failure;
    renderer->driver.has_failed = false;
    return false;
}

/* Waits, and if the picture is painted, has all the threads make it ready for showing. */
static void copy_colors(Renderer *renderer)
{
    Target *target = &renderer->target;
    if (target->is_painted && !target->copied_colors) {
        renderer_aim(renderer);
        bands_copy_out(renderer->bands, SHEET_COLORS, target->copied);
        target->copied_colors = true;
    }
    renderer_wait(renderer);
}

void renderer_end_frame(Renderer *renderer)
{
    (renderer->waiting.count > 0 ? copy_colors : renderer_wait)(renderer); /* it may be about to be pasted */
    uploads_end_frame(&renderer->driver.uploads);
    residents_end_frame(&renderer->driver.residents);
    renderer->target.needed_driver = renderer->target.needs_driver;
    renderer->target.needs_driver = false;
    if (renderer->bands) {
        bands_balance(renderer->bands, &renderer->target.cuts);
        bands_balance(renderer->bands, &renderer->shadow_cuts);
    }
    glFlush();
}

void renderer_finish(Renderer *renderer)
{
    (renderer->target.samples > 1 ? copy_colors : renderer_wait)(renderer);
    glFinish();
}

void renderer_read(Renderer *renderer, PixelKind buffer, Rect area, void *pixels)
{
    (buffer == PIXELS_COLOR && area.height >= renderer->target.height ? copy_colors : renderer_wait)(renderer);
    target_read(&renderer->target, buffer, area, pixels);
}

void renderer_present(Renderer *renderer, int width, int height)
{
    copy_colors(renderer);
    target_present(&renderer->target, width, height);
}

/* `area` is in device pixels. Unless `keeps_rest`, it is the whole target. */
static void paste(Renderer *renderer, Target *picture, Rect area, bool keeps_rest)
{
    Target *target = &renderer->target;
    if (target->is_painted && picture->is_painted && picture->width == area.width && picture->height == area.height) {
        area.y = (int)MAX((long)target->height - area.y - area.height, -IMAGE_MAX_SIDE);
        renderer_aim(renderer);
        bands_paste(renderer->bands, target_copy_colors(picture), area);
        renderer_wait(renderer);
    } else {
        target_stop_painting(target, keeps_rest);
        target_paste(picture, target, area);
    }
    target->repeatable_frame = 0;
    target_touch(target);
}

static void trade_targets(Renderer *renderer)
{
    renderer_wait(renderer);
    Target other = renderer->aside;
    renderer->aside = renderer->target;
    renderer->target = other;
    renderer->is_on_copy = !renderer->is_on_copy;
}

bool renderer_begin_copy(Renderer *renderer, int width, int height, float pixel_scale, Error *error)
{
    renderer->picture_scale = renderer->pixel_scale;
    copy_colors(renderer);
    trade_targets(renderer);
    if (!renderer_resize(renderer, width, height, pixel_scale, 1, error)) {
        renderer_end_copy(renderer);
        return false;
    }
    if (renderer->aside.is_painted)
        target_start_painting(&renderer->target);
    paste(renderer, &renderer->aside, (Rect){0, 0, renderer->target.width, renderer->target.height}, false);
    return true;
}

void renderer_end_copy(Renderer *renderer)
{
    trade_targets(renderer);
    renderer->pixel_scale = renderer->picture_scale;
}

static Target *waiting_target(Renderer *renderer, size_t number)
{
    while (renderer->waiting.count <= number)
        array_push(&renderer->waiting, (Target){0});
    return &renderer->waiting.items[number];
}

void renderer_switch_target(Renderer *renderer, size_t from, size_t to)
{
    renderer_wait(renderer);
    *waiting_target(renderer, from) = renderer->target;
    renderer->target = *waiting_target(renderer, to);
    *waiting_target(renderer, to) = (Target){0};
    renderer->pixel_scale = 1;
}

void renderer_paste_target(Renderer *renderer, size_t number, int x, int y)
{
    renderer_wait(renderer);
    Target *pasted = waiting_target(renderer, number);
    paste(renderer, pasted, (Rect){x, y, pasted->width, pasted->height}, true);
}

void renderer_free_target(Renderer *renderer, size_t number)
{
    target_free(waiting_target(renderer, number));
}
