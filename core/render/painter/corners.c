/* The painter's vertex shader. */
#include "render/painter/dialect.h"

enum { CORNER_STRIDE = sizeof(Corner) / sizeof(Float4) };

/* Where each part is in a batch's vertex. One that is absent gets the place of the next, and is not used. */
typedef struct {
    int normal, eye, uv, materials;
} Offsets;

static Offsets offsets_of(const VertexLayout *layout)
{
    int eye = 2 + layout->normal, uv = eye + layout->eye_position;
    return (Offsets){2, eye, uv, uv + layout->uv};
}

static void copy_vertices(Painter *painter)
{
    const Batch *batch = painter->batch;
    const VertexLayout layout = batch->layout;
    const Offsets at = offsets_of(&layout);
    const Float4 *vertex = batch->vertices;
    Int4 outside = {0};
    for (Corner *corner = painter->corners.items, *end = corner + batch->vertex_count; corner < end; corner++) {
        Float4 *slots = corner->slots;
        slots[SLOT_CLIP] = vertex[0];
        slots[SLOT_COLOR] = float4_least(float4_greatest(vertex[1], (Float4){0}), (Float4){0} + 1);
        if (layout.uv)
            slots[SLOT_UV] = vertex[at.uv];
        if (layout.eye_position)
            slots[SLOT_EYE] = vertex[at.eye];
        corner_place(painter, corner, false);
        outside |= corner_outside(corner);
        vertex += layout.length;
    }
    painter->has_corners_outside = int4_any(outside) || batch->defines.CLIP_PLANE_COUNT;
}

ALWAYS_INLINE Lit light_side(const Painter *painter, const Float4 *const vertices[LANES], Offsets at, bool is_back)
{
    const Quad *parts = painter->materials[is_back];
    Quad own[4];
    if (painter->batch->layout.material_sides) {
        for (int i = 0; i < 4; i++)
            own[i] = quad_load(vertices, at.materials + 4 * is_back + i);
        parts = own;
    }
    Quad position = painter->batch->layout.eye_position ? quad_load(vertices, at.eye) : all_four(real(0.0F));
    return shade_vertex(painter, parts, is_back, quad_load(vertices, 1), position, quad_load(vertices, at.normal));
}

ALWAYS_INLINE void point_at(const Batch *batch, uint32_t first, const Float4 *vertices[LANES])
{
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < LANES; lane++) /* the last ones may be stale, and go unused */
        vertices[lane] = batch->vertices + (size_t)(first + lane) * batch->layout.length;
}

ALWAYS_INLINE void light_corners(const Painter *painter, uint32_t first, bool is_back)
{
    const Batch *batch = painter->batch;
    const Float4 *vertices[LANES];
    point_at(batch, first, vertices);
    Float4 *slots = painter->corners.items[first].slots + (is_back ? SLOT_BACK_COLOR : SLOT_COLOR);
    Lit lit = light_side(painter, vertices, offsets_of(&batch->layout), is_back || batch->defines.BACK_SIDE);
    quad_store(lit.color, slots, CORNER_STRIDE);
    if (batch->defines.SEPARATE_SPECULAR)
        quad_store(lit.highlight, slots + 1, CORNER_STRIDE);
}

void corners_light_back(Painter *painter, uint32_t corner)
{
    if (corner < painter->batch->vertex_count && !painter->has_lit_back[corner / LANES]) {
        painter->has_lit_back[corner / LANES] = true;
        light_corners(painter, corner / LANES * LANES, true);
    }
}

static void prepare_for_pixels(const Painter *painter, uint32_t first)
{
    const Defines *defines = &painter->batch->defines;
    const Offsets at = offsets_of(&painter->batch->layout);
    const Float4 *vertices[LANES];
    Float4 *slots = painter->corners.items[first].slots;
    point_at(painter->batch, first, vertices);
    if (defines_light_pixels(defines))
        quad_store(unit(quad_load(vertices, at.normal)), slots + SLOT_SECOND, CORNER_STRIDE);
    if (defines->FOG_MODE) {
        Quad uv = quad_load(vertices, painter->batch->layout.uv ? at.uv : 0);
        uv.z = fog_distance_of(painter, quad_load(vertices, at.eye));
        quad_store(uv, slots + SLOT_UV, CORNER_STRIDE);
    }
}

void corners_make(Painter *painter)
{
    const Batch *batch = painter->batch;
    array_reserve(&painter->corners, batch->vertex_count + LANES);
    painter->corners.count = batch->vertex_count;
    copy_vertices(painter);
    const Defines *defines = &batch->defines;
    bool per_pixel = defines_light_pixels(defines);
    painter->has_two_colors = defines->TWO_SIDED && !per_pixel;
    memset(painter->has_lit_back, false, batch->vertex_count / LANES + 1);
    for (int i = 0; defines->LIT && i < (painter->has_two_colors || defines->BACK_SIDE ? 8 : 4); i++)
        painter->materials[i / 4][i % 4] = spread(batch->uniforms.material[i]);
    for (uint32_t first = 0; defines->LIT && !per_pixel && first < batch->vertex_count; first += LANES)
        light_corners(painter, first, false);
    for (uint32_t first = 0; (per_pixel || defines->FOG_MODE) && first < batch->vertex_count; first += LANES)
        prepare_for_pixels(painter, first);
    /* Clipping makes new corners from these. */
    for (uint32_t first = 0; painter->has_two_colors && painter->has_corners_outside && first < batch->vertex_count;
         first += LANES)
        corners_light_back(painter, first);
}
