/* Lines and points, as the four-sided figures that cover the pixels which OpenGL gives them. */
#include "render/painter/work.h"

/* Two triangles of the last four corners, which run along one side and then along the other. */
static void join_corners(Painter *painter)
{
    uint32_t first = (uint32_t)painter->corners.count - 4;
    uint32_t corners[] = {first, first + 1, first + 2, first + 2, first + 1, first + 3};
    memcpy(array_extend(&painter->triangles, COUNT_OF(corners)), corners, sizeof corners);
}

/* Along its longer axis, a line has the pixels whose diamonds it leaves. This is the edge that its figure has at one
 * end: before the pixel that the end is in, unless it has passed that pixel's diamond already. */
static float edge_at(Float4 end, int axis, float direction)
{
    float pixel = floorf(end[axis]), along = (end[axis] - pixel - 0.5F) * direction;
    float aside = fabsf(end[!axis] - floorf(end[!axis]) - 0.5F);
    bool has_passed = along > 0 && along + aside >= 0.5F;
    return pixel + 0.5F + direction * (has_passed ? 0.5F : -0.5F);
}

/* A corner at a place near a line, with what the line has at the nearest point. */
static void put_beside(const Painter *painter, const Corner ends[2], Float4 place, Corner *corner)
{
    Float4 from = ends[0].slots[SLOT_PLACE], along = ends[1].slots[SLOT_PLACE] - from, away = place - from;
    float share = (away[0] * along[0] + away[1] * along[1]) / (along[0] * along[0] + along[1] * along[1]);
    Float4 nearest = from + share * along;
    float true_share = share * ends[1].slots[SLOT_PLACE][3] / nearest[3];
    for (unsigned left = painter->used_slots; left; left &= left - 1) {
        Slot slot = (Slot)__builtin_ctz(left);
        Float4 last = ends[1].slots[slot];
        corner->slots[slot] = last + (slot_is_flat(painter, slot) ? 0 : 1 - true_share) * (ends[0].slots[slot] - last);
    }
    corner->slots[SLOT_PLACE] = FLOAT4_SHUFFLE(place, nearest, 0, 1, 6, 7);
}

static void add_line(Painter *painter, const Corner ends[2], float width)
{
    Float4 places[2] = {ends[0].slots[SLOT_PLACE], ends[1].slots[SLOT_PLACE]}, along = places[1] - places[0];
    Float4 aside = {-along[1], along[0]};
    if (!(float4_dot(aside, aside) > 0))
        return;
    if (painter->sheet->samples > 1) {
        aside *= width / 2 / sqrtf(float4_dot(aside, aside));
    } else {
        int axis = fabsf(along[0]) < fabsf(along[1]);
        float direction = copysignf(1, along[axis]);
        for (int end = 0; end < 2; end++)
            places[end] += along * ((edge_at(places[end], axis, direction) - places[end][axis]) / along[axis]);
        if ((places[1][axis] - places[0][axis]) * direction < 0.5F)
            return;
        aside = (axis ? (Float4){width, 0} : (Float4){0, width}) / 2;
    }
    Corner *corners = array_extend(&painter->corners, 4);
    for (int i = 0; i < 4; i++)
        put_beside(painter, ends, places[i % 2] + (i < 2 ? aside : -aside), &corners[i]);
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
