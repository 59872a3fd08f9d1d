/* Cuts triangles and lines down to the view volume and the clip planes, plane by plane in Mesa's order, as that settles their depths. */
#include "render/painter/work.h"

/* Each plane can add a corner. Rounding can make a sliver cross one more often than twice. */
enum { VIEW_PLANES = 6, MOST_CORNERS = 3 + 2 * (VIEW_PLANES + MAX_CLIP_PLANES) };

/* The view's, and then the script's. */
static int plane_count(const Painter *painter)
{
    return VIEW_PLANES + (int)painter->batch->defines.CLIP_PLANE_COUNT;
}

/* Negative outside. */
static float distance_inside(const Painter *painter, const Corner *corner, int plane)
{
    static const float SIDES[VIEW_PLANES] = {-1, 1, -1, 1, 1, -1};
    if (plane < VIEW_PLANES)
        return corner->slots[SLOT_CLIP][3] + SIDES[plane] * corner->slots[SLOT_CLIP][plane / 2];
    Float4 terms = FLOAT4(painter->batch->uniforms.clip_plane[plane - VIEW_PLANES]) * corner->slots[SLOT_EYE];
    return terms[0] + terms[1] + terms[2] + terms[3];
}

static Corner corner_between(const Painter *painter, const Corner *from, const Corner *to, float share)
{
    Corner between;
    for (int slot = SLOT_CLIP; slot < SLOT_COUNT; slot++)
        between.slots[slot] = from->slots[slot] + share * (to->slots[slot] - from->slots[slot]);
    corner_place(painter, &between, true);
    return between;
}

/* It is worked from the nearer end, so neighbours that share the edge get the same corner. */
static Corner crossing(const Painter *painter, const Corner *a, const Corner *b, int plane)
{
    float to_a = distance_inside(painter, a, plane), to_b = distance_inside(painter, b, plane);
    bool a_is_nearer = fabsf(to_a) < fabsf(to_b) || (fabsf(to_a) == fabsf(to_b) && to_a > 0);
    return a_is_nearer ? corner_between(painter, a, b, to_a / (to_a - to_b))
                       : corner_between(painter, b, a, to_b / (to_b - to_a));
}

static int cut(Painter *painter, uint32_t *polygon, int count, int plane)
{
    uint32_t kept[2 * MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const Corner *from = &painter->corners.items[polygon[i]],
                     *to = &painter->corners.items[polygon[(i + 1) % count]];
        bool starts_inside = distance_inside(painter, from, plane) >= 0;
        if (starts_inside)
            kept[kept_count++] = polygon[i];
        if (starts_inside != (distance_inside(painter, to, plane) >= 0)) {
            Corner made = crossing(painter, from, to, plane);
            kept[kept_count++] = (uint32_t)painter->corners.count;
            array_push(&painter->corners, made);
        }
    }
    kept_count = kept_count <= MOST_CORNERS ? kept_count : 0;
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void copy_flat_slots(const Painter *painter, const Corner *from, Corner *to)
{
    for (Slot slot = SLOT_COLOR; slot < SLOT_COUNT; slot++) {
        if (slot_is_flat(painter, slot))
            to->slots[slot] = from->slots[slot];
    }
}

/* A copy of a corner that has the flat colours of another. */
static uint32_t recolored(Painter *painter, uint32_t corner, uint32_t like)
{
    Corner copy = painter->corners.items[corner];
    copy_flat_slots(painter, &painter->corners.items[like], &copy);
    array_push(&painter->corners, copy);
    return (uint32_t)painter->corners.count - 1;
}

static void cut_triangle(Painter *painter, const uint32_t corners[3])
{
    const Corner *a = &painter->corners.items[corners[0]], *b = &painter->corners.items[corners[1]],
                 *c = &painter->corners.items[corners[2]];
    unsigned crossed = 0;
    for (int plane = 0; plane < plane_count(painter); plane++)
        crossed |= (unsigned)(least(least(distance_inside(painter, a, plane), distance_inside(painter, b, plane)),
                                    distance_inside(painter, c, plane)) < 0)
                   << plane;
    uint32_t polygon[MOST_CORNERS] = {corners[0], corners[1], corners[2]};
    int count = 3;
    for (int plane = 0; plane < plane_count(painter) && count >= 3; plane++)
        count = crossed >> plane & 1 ? cut(painter, polygon, count, plane) : count;
    if (count >= 3 && painter->batch->defines.FLAT_COLORS)
        polygon[0] = recolored(painter, polygon[0], corners[2]);
    for (int i = 2; i < count; i++)
        memcpy(array_extend(&painter->indices, 3), (uint32_t[]){polygon[i - 1], polygon[i], polygon[0]},
               3 * sizeof *corners);
}

static void cut_line(Painter *painter, const uint32_t corners[2])
{
    const Corner ends[2] = {painter->corners.items[corners[0]], painter->corners.items[corners[1]]};
    float trimmed[2] = {0, 0}; /* the share to take off each end */
    for (int plane = 0; plane < plane_count(painter); plane++) {
        float inside[2] = {distance_inside(painter, &ends[0], plane), distance_inside(painter, &ends[1], plane)};
        for (int end = 0; end < 2; end++) {
            if (inside[end] < 0)
                trimmed[end] =
                    greatest(trimmed[end], inside[!end] < 0 ? 1 : inside[end] / (inside[end] - inside[!end]));
        }
    }
    for (int end = 0; end < 2 && trimmed[0] + trimmed[1] < 1; end++) {
        array_push(&painter->indices, trimmed[end] > 0 ? (uint32_t)painter->corners.count : corners[end]);
        array_push(&painter->corners, corner_between(painter, &ends[end], &ends[!end], trimmed[end]));
        copy_flat_slots(painter, &ends[end], array_last(&painter->corners));
    }
}

static void list_primitive(Painter *painter, const uint16_t *indices, Primitive shape)
{
    uint32_t corners[3] = {0};
    Int4 outside = {0}, is_unknown = {0};
    for (unsigned i = 0; i < shape; i++) {
        const Corner *corner = &painter->corners.items[corners[i] = indices[i]];
        outside |= corner_outside(corner);
        for (int plane = VIEW_PLANES; plane < plane_count(painter); plane++)
            outside |= distance_inside(painter, corner, plane) < 0 ? -1 : 0;
        is_unknown |= ~(float4_absolute(corner->slots[SLOT_CLIP]) < INFINITY);
    }
    if (!int4_any(outside)) {
        for (unsigned i = 0; i < shape; i++)
            array_push(&painter->indices, corners[i]);
    } else if (!int4_any(is_unknown) && shape != PRIMITIVE_POINTS) {
        (shape == PRIMITIVE_LINES ? cut_line : cut_triangle)(painter, corners);
    }
}

void clipping_list(Painter *painter)
{
    const Batch *batch = painter->batch;
    Primitive shape = variant_shape(batch->setup.variant);
    painter->indices.count = 0;
    if (painter->has_corners_outside) {
        for (uint32_t i = 0; i < batch->index_count; i += shape)
            list_primitive(painter, batch->indices + i, shape);
        return;
    }
    uint32_t *corners = array_extend(&painter->indices, batch->index_count);
#pragma omp simd
    for (uint32_t i = 0; i < batch->index_count; i++)
        corners[i] = batch->indices[i];
}
