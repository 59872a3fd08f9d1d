/* Chooses between the painter and the driver. A frame goes wholly to one of them where it can: their depths may differ
 * in the last bit, which would show where a surface is drawn twice. */
#include "render/machinery.h"

typedef struct {
    bool needs_driver, uses_stencil;
} Needs;

static Needs needs_of(const Renderer *renderer, const Draw *draws, size_t count)
{
    Needs needs = {.needs_driver = !renderer_may_paint(renderer)};
    const Draw *known = NULL;
    for (const Draw *draw = draws; draw < draws + count; draw++) {
        if (!draw->mesh) {
            needs.uses_stencil |= draw->clear->buffers & GL_STENCIL_BUFFER_BIT && draw->clear->stencil != 0;
        } else if (!known || !painter_treats_alike(draw, known)) {
            needs.uses_stencil |= draw->state->pipeline->stencil.enabled;
            needs.needs_driver =
                needs.needs_driver || !painter_can_draw(draw, renderer->pixel_scale, renderer->target.samples);
            known = draw;
        }
    }
    return needs;
}

/* Whether the first draws clear all that the target holds. */
static bool starts_afresh(const Target *target, const Draw *draws, size_t count)
{
    GLbitfield cleared = target->has_stencil ? 0 : GL_STENCIL_BUFFER_BIT;
    for (const Draw *draw = draws; draw < draws + count && !draw->mesh; draw++) {
        const Pipeline *pipeline = draw->state->pipeline;
        const bool *writes = pipeline->color_write;
        if (!pipeline->scissor_test && pipeline->depth_write && writes[0] && writes[1] && writes[2])
            cleared |=
                draw->clear->buffers & ~((pipeline->stencil.written_bits & 255) == 255 ? 0U : GL_STENCIL_BUFFER_BIT);
    }
    return (cleared & ALL_BUFFERS) == ALL_BUFFERS;
}

size_t renderer_choose_hands(Renderer *renderer, const Frame *frame, size_t first, size_t end)
{
    Target *target = &renderer->target;
    if (!renderer->bands)
        return first;
    if (first == 0)
        target->repeatable_frame = starts_afresh(target, frame->draws.items, end) ? frame->serial : 0;
    Needs needs = needs_of(renderer, frame->draws.items + first, end - first);
    bool is_repeatable = target->repeatable_frame == frame->serial, can = !needs.needs_driver;
    if (needs.uses_stencil && !target->has_stencil) {
        renderer_wait(renderer);
        target->has_stencil = true;
    }
    target->needs_driver |= !can;
    if (target->is_painted && !can) {
        renderer_wait(renderer);
        target_stop_painting(target, !is_repeatable);
        return is_repeatable ? 0 : first;
    }
    if (!target->is_painted && can && is_repeatable && first == 0 && (frame->sorted || !target->needed_driver)) {
        renderer_wait(renderer);
        target_start_painting(target);
    }
    return first;
}
