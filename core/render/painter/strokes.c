/* Lines and points, as the four-sided figures that cover the pixels which OpenGL gives them. */
#include "render/painter/work.h"

/* Two triangles of the last four corners, which run along one side and then along the other. */
static void join_corners(Painter *painter)
{
    uint32_t first = (uint32_t)painter->corners.count - 4;
    uint32_t corners[] = {first, first + 1, first + 2, first + 2, first + 1, first + 3};
    memcpy(array_extend(&painter->triangles, COUNT_OF(corners)), corners, sizeof corners);
}

/* Along its longer axis, a line has the pixels whose diamonds it leaves. So an end that has passed a pixel's centre, but
 * is still in its diamond, goes back to before that pixel. This is how far. */
static float pullback_of(Float4 end, int axis, float direction)
{
    float past = (end[axis] - floorf(end[axis]) - 0.5F) * direction,
          aside = fabsf(end[!axis] - floorf(end[!axis]) - 0.5F);
    return past == 0 || (past > 0 && past + aside < 0.5F) ? past + 0.5F : 0;
}

/* A corner near a line, with what the line has that share of the way along. */
static void put_corner(const Painter *painter, const Corner ends[2], Float4 place, float share, Corner *corner)
{
    Float4 from = ends[0].slots[SLOT_PLACE], to = ends[1].slots[SLOT_PLACE], level = from + share * (to - from);
    float left_in_space = 1 - share * to[3] / level[3];
    for (unsigned slots = painter->used_slots; slots; slots &= slots - 1) {
        Slot slot = (Slot)__builtin_ctz(slots);
        Float4 last = ends[1].slots[slot];
        corner->slots[slot] = last + (slot_is_flat(painter, slot) ? 0 : left_in_space) * (ends[0].slots[slot] - last);
    }
    corner->slots[SLOT_PLACE] = FLOAT4_SHUFFLE(place, level, 0, 1, 6, 7);
}

static void add_line(Painter *painter, const Corner ends[2], float width)
{
    Float4 places[2] = {ends[0].slots[SLOT_PLACE], ends[1].slots[SLOT_PLACE]}, along = places[1] - places[0];
    Float4 aside = {-along[1], along[0]};
    int axis = fabsf(along[0]) < fabsf(along[1]);
    if (!(fabsf(along[axis]) > 0))
        return;
    float inverse = 1 / along[axis];
    if (painter->sheet->samples > 1) {
        aside *= width / 2 / sqrtf(float4_dot(aside, aside));
    } else {
        for (int end = 0; end < 2; end++)
            places[end] -= along * (pullback_of(places[end], axis, copysignf(1, inverse)) * fabsf(inverse));
        if ((places[1][axis] - places[0][axis]) * inverse <= 0)
            return;
        aside = (Float4){(float)axis, (float)!axis} * (width / 2);
    }
    Corner *corners = array_extend(&painter->corners, 4);
    for (int i = 0; i < 4; i++) {
        Float4 place = places[i % 2] + aside * (i < 2 ? 1.0F : -1.0F);
        put_corner(painter, ends, place, (place[axis] - ends[0].slots[SLOT_PLACE][axis]) * inverse, &corners[i]);
    }
    join_corners(painter);
}

void strokes_add_lines(Painter *painter)
{
    const Batch *batch = painter->batch;
    float width = batch->setup.pipeline.line_width * batch->setup.pixel_scale;
    width = painter->sheet->samples > 1 ? width : greatest(roundf(width), 1);
    for (const uint16_t *index = batch->indices; index < batch->indices + batch->index_count; index += 2) {
        Corner ends[2] = {painter->corners.items[index[0]], painter->corners.items[index[1]]};
        if (!int4_any(corner_outside(&ends[0]) | corner_outside(&ends[1])) || clipping_trim_line(painter, ends))
            add_line(painter, ends, width);
    }
}

void strokes_add_points(Painter *painter)
{
    const Batch *batch = painter->batch;
    float reach = setup_point_pixels(&batch->setup) / 2;
    for (const uint16_t *index = batch->indices; index < batch->indices + batch->index_count; index++) {
        const Corner middle = painter->corners.items[*index];
        if (int4_any(corner_outside(&middle)))
            continue;
        Corner *corners = array_extend(&painter->corners, 4);
        for (int i = 0; i < 4; i++) {
            Float4 way = {i % 2 ? 1 : -1, i < 2 ? 1 : -1};
            corners[i] = middle;
            corners[i].slots[SLOT_PLACE] += way * reach;
            corners[i].slots[SLOT_EYE] = FLOAT4_SHUFFLE(way, middle.slots[SLOT_EYE], 0, 1, 6, 7);
        }
        join_corners(painter);
    }
}
