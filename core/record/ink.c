/* The toolkit's default colour is white, which unlit things lose on a light background. So text, lines and 2D shapes
 * that were given no colour are dark there. The background may be set after them, so that is settled last. */
#include "record/machine.h"

static const float LIGHTEST_DARK_BACKGROUND = 0.6F;

void ink_mark(Draw *draw)
{
    bool is_unlit = draw->flags & DRAW_UNLIT || !draw->state->pipeline->lighting;
    bool has_own_colors =
        draw->mesh->attributes & MESH_COLORS || (draw->state->texturing && !(draw->flags & DRAW_BILLBOARD));
    draw->flags |= is_unlit && !has_own_colors ? DRAW_INK : 0;
}

void ink_settle(Recorder *recorder, const Scope *scope, const vec4 background, bool is_final)
{
    bool is_light = float4_dot(FLOAT4(background), (Float4){0.3F, 0.59F, 0.11F, 0}) > LIGHTEST_DARK_BACKGROUND;
    if (!is_light && !is_final && !recorder->counts.has_dark_ink)
        return;
    recorder->counts.has_dark_ink |= is_light;
    Float4 ink = is_light ? (Float4){0.1F, 0.1F, 0.12F, 1} : FLOAT4(DEFAULT_VERTEX.color);
    Frame *frame = recorder->frame;
    for (Draw *draw = frame->draws.items + scope->first_draw; draw < frame->draws.items + frame->draws.count; draw++) {
        if (draw->flags & DRAW_INK) {
            FLOAT4(draw->color) = ink;
            draw->flags ^= is_final ? DRAW_INK : 0;
        }
    }
}
