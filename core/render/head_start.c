#include "render/head_start.h"

#include "render/shadow_maps.h"

/* A script whose guess was wrong will probably do the same again. */
enum { FRAMES_OF_REST = 30 };

static bool is_alike(const Sheet *a, const Sheet *b)
{
    return a->width == b->width && a->height == b->height && a->samples == b->samples;
}

void head_start_begin(HeadStart *start, const Frame *frame, const Sheet *model, float pixel_scale)
{
    const Draw *first = frame->draws.items;
    start->serial = frame->serial;
    start->seen = start->painted.count = 0;
    start->resting_frames -= start->resting_frames > 0;
    start->is_stopped = start->resting_frames > 0 || model->has_stencil || first->mesh ||
                        environment_has_shadows(first->state->environment);
    if (start->is_stopped)
        return;
    if (!is_alike(&start->sheet, model)) {
        sheet_free(&start->sheet);
        sheet_make(&start->sheet, model->width, model->height, model->samples);
    }
    arena_reset(&start->copies);
    start->last_state = NULL;
    start->pixel_scale = pixel_scale;
    memcpy(&start->view, first->state->view, sizeof(View));
    memcpy(&start->environment, first->state->environment, sizeof(Environment));
    memcpy(&start->values, first->clear, sizeof(Clear));
}

/* The recorder changes the view, the environment and the clear in place, so the bands are given those of the guess. */
static void paint(HeadStart *start, const Draw *draw, Bands *bands)
{
    array_push(&start->painted, *draw);
    if (draw->state != start->last_state) {
        start->last_state = draw->state;
        start->last_copy = arena_copy(&start->copies, draw->state, sizeof(DrawState));
        start->last_copy->view = &start->view;
        start->last_copy->environment = &start->environment;
    }
    Draw guessed = *draw;
    guessed.state = start->last_copy;
    if (!draw->mesh)
        guessed.clear = &start->values;
    bands_add(bands, &guessed);
}

static bool can_paint(const HeadStart *start, const Draw *draw, const Draw *first)
{
    const DrawState *state = draw->state;
    return draw->mesh && state->view == first->state->view && state->environment == first->state->environment &&
           !state->pipeline->stencil.enabled &&
           (painter_treats_alike(draw, array_last(&start->painted)) ||
            painter_can_draw(draw, start->pixel_scale, start->sheet.samples));
}

void head_start_advance(HeadStart *start, const Frame *frame, Bands *bands)
{
    const Draw *first = frame->draws.items;
    /* The last draw may not be complete. */
    for (; !start->is_stopped && start->seen + 1 < frame->draws.count; start->seen++) {
        const Draw *draw = first + start->seen;
        if (order_stage(draw) != order_stage(first))
            continue;
        start->is_stopped = draw != first && !can_paint(start, draw, first);
        if (!start->is_stopped)
            paint(start, draw, bands);
    }
}

// NOLINTBEGIN(*-memory-comparison,cert-*): a false difference only costs time
static bool has_guessed_right(const HeadStart *start, const DrawOrder *order)
{
    if (start->painted.count > order->count)
        return false;
    for (size_t i = 0; i < start->painted.count; i++) {
        if (memcmp(&start->painted.items[i], order->items[i].draw, sizeof(Draw)) != 0)
            return false;
    }
    const Draw *first = order->items->draw;
    return memcmp(&start->view, first->state->view, sizeof(View)) == 0 &&
           memcmp(&start->environment, first->state->environment, sizeof(Environment)) == 0 &&
           memcmp(&start->values, first->clear, sizeof(Clear)) == 0;
}
// NOLINTEND(*-memory-comparison,cert-*)

size_t head_start_finish(HeadStart *start, const Frame *frame, const DrawOrder *order, Sheet *picture,
                         float pixel_scale)
{
    start->was_kept = false;
    start->last_frame_draws = frame->draws.count;
    if (start->serial != frame->serial || start->painted.count == 0)
        return 0;
    bool is_kept = picture && is_alike(&start->sheet, picture) && !picture->has_stencil &&
                   pixel_scale == start->pixel_scale && has_guessed_right(start, order);
    size_t done = is_kept ? start->painted.count : 0;
    start->was_kept = is_kept;
    start->painted.count = 0;
    start->is_stopped = true;
    start->resting_frames = is_kept ? 0 : FRAMES_OF_REST;
    if (is_kept) {
        Sheet spare = *picture;
        *picture = start->sheet;
        start->sheet = spare;
    }
    return done;
}

void head_start_free(HeadStart *start)
{
    sheet_free(&start->sheet);
    array_free(&start->painted);
    arena_free(&start->copies);
}
