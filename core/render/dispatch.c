/* Sends draws to the painter or to the driver, whichever has the target. */
#include "render/machinery.h"

static void aim_stream(Renderer *renderer, float pixel_scale, int samples)
{
    Destination destination = {.shortcuts = renderer->shortcuts & ~(renderer->has_fine_grid ? 0U : SHORTCUT_NO_SAMPLE),
                               .pixel_scale = pixel_scale,
                               .widest_line = renderer->widest_line,
                               .bottom = -INFINITY,
                               .top = INFINITY,
                               .is_multisampled = samples > 1};
    Driver *driver = &renderer->driver;
    if (driver->can_keep_meshes &&
        renderer->shortcuts & (driver->is_software ? SHORTCUT_RESIDENT_ALWAYS : SHORTCUT_RESIDENT))
        destination.residents = &driver->residents;
    stream_aim(&renderer->stream, destination, renderer->shadows);
    renderer->lens.view = NULL;
}

static void aim_bands(Renderer *renderer, Sheet *sheet, Cuts *cuts, float pixel_scale)
{
    ShadowLayers layers = {renderer->shadow_depths.items, renderer->shadow_maps.side};
    bands_aim(renderer->bands, &(Easel){sheet, cuts, renderer->shortcuts, pixel_scale, layers, renderer->shadows});
}

void renderer_aim(Renderer *renderer)
{
    Target *target = &renderer->target;
    if (renderer->aim == AIM_TARGET)
        return;
    renderer_wait(renderer);
    renderer->aim = AIM_TARGET;
    if (target->is_painted) {
        target->sheet.has_stencil = target->has_stencil;
        aim_bands(renderer, &target->sheet, &target->cuts, renderer->pixel_scale);
    } else {
        target_bind(target);
        aim_stream(renderer, renderer->pixel_scale, target->samples);
    }
}

void renderer_wait(Renderer *renderer)
{
    if (renderer->bands)
        bands_wait(renderer->bands);
    batch_draw(renderer->stream.batch);
    renderer->aim = AIM_NONE;
}

static void send_to_driver(Renderer *renderer, const Draw *draw)
{
    float pixel_scale = renderer->stream.destination.pixel_scale;
    if (!draw->mesh) {
        batch_draw(renderer->stream.batch);
        driver_clear(draw, pixel_scale);
        return;
    }
    if (draw->state->view != renderer->lens.view)
        lens_make(&renderer->lens, draw->state->view, pixel_scale);
    Placement placement;
    if (placement_make(&placement, draw, &renderer->lens, renderer->shortcuts & SHORTCUT_OFF_SCREEN))
        stream_draw(&renderer->stream, &placement);
}

static void send(Renderer *renderer, const Draw *draw)
{
    if (renderer->target.is_painted)
        bands_add(renderer->bands, draw);
    else
        send_to_driver(renderer, draw);
}

static void render_shadow_layer(void *user, int layer, int layers, const Draw *draws, size_t count)
{
    Renderer *renderer = user;
    int side = renderer->shadow_maps.side;
    size_t texels = (size_t)side * (size_t)side;
    if (renderer->target.is_painted) {
        if (!renderer->shadow_sheet.cells)
            sheet_make(&renderer->shadow_sheet, side, side, 1);
        array_reserve(&renderer->shadow_depths, (size_t)layers * texels);
        aim_bands(renderer, &renderer->shadow_sheet, &renderer->shadow_cuts, 1);
    } else {
        shadow_maps_bind(&renderer->shadow_maps, layer, layers);
        aim_stream(renderer, 1, 1);
    }
    for (size_t i = 0; i < count; i++)
        send(renderer, &draws[i]);
    if (renderer->target.is_painted)
        bands_copy_out(renderer->bands, SHEET_DEPTHS, renderer->shadow_depths.items + (size_t)layer * texels);
    renderer_wait(renderer);
}

static void render_sorted(Renderer *renderer, const Frame *frame, size_t first, size_t end)
{
    const DrawOrder *order = &renderer->order;
    order_draws(&renderer->order, &renderer->repaints, frame->draws.items + first, end - first);
    Sheet *picture = renderer->target.is_painted ? &renderer->target.sheet : NULL;
    size_t done = renderer->is_on_copy
                      ? 0
                      : head_start_finish(&renderer->head_start, frame, order, picture, renderer->pixel_scale);
    const Environment *environment = NULL;
    for (const OrderedDraw *entry = order->items + done; entry < order->items + order->count; entry++) {
        const DrawState *state = entry->draw->state;
        bool is_new_view = entry->draw->mesh && state->pipeline->lighting && state->environment != environment;
        environment = is_new_view ? state->environment : environment;
        if (is_new_view && environment_has_shadows(environment)) {
            renderer_wait(renderer);
            shadow_maps_draw(&renderer->shadow_maps, frame, state, renderer->shadows, render_shadow_layer, renderer);
            renderer_aim(renderer);
        }
        send(renderer, entry->draw);
    }
    renderer_wait(renderer); /* the toolkit changes its views and lights in place */
}

void renderer_start_ahead(Renderer *renderer, const Frame *frame)
{
    HeadStart *start = &renderer->head_start;
    Target *target = &renderer->target;
    if (!target->is_painted || !(renderer->shortcuts & SHORTCUT_HEAD_START) ||
        start->last_frame_draws < HEAD_START_DRAWS)
        return;
    if (start->serial != frame->serial) {
        renderer_wait(renderer);
        head_start_begin(start, frame, &target->sheet, renderer->pixel_scale);
    }
    if (renderer->aim != AIM_HEAD_START && !start->is_stopped) {
        renderer_wait(renderer);
        renderer->aim = AIM_HEAD_START;
        aim_bands(renderer, &start->sheet, &target->cuts, start->pixel_scale);
    }
    head_start_advance(start, frame, renderer->bands);
}

void renderer_draw(Renderer *renderer, const Frame *frame, size_t first, size_t end)
{
    if (first == end)
        return;
    if (first == 0)
        renderer_wait(renderer); /* another frame's blocks may have had the same addresses */
    first = renderer_choose_hands(renderer, frame, first, end);
    renderer_aim(renderer);
    target_touch(&renderer->target);
    if (frame->sorted)
        render_sorted(renderer, frame, first, end);
    for (size_t i = first; !frame->sorted && i < end; i++)
        send(renderer, &frame->draws.items[i]);
}
