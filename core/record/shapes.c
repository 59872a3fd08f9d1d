/* Draws ready-made geometry: shapes, meshes, and things that draw themselves. */
#include "record/machine.h"

enum { MOST_NESTED_DRAWABLES = 64 };

static Draw *add_shape(Recorder *recorder, const Op *op, const Shape *shape, const mat4 placement, Error *error)
{
    ScaledMesh found;
    return shape_cache_get(recorder->shapes, shape, &found, error)
               ? draws_add_scaled(recorder, op, &found, placement, error)
               : NULL;
}

/* GLU draws with glNormal and glTexCoord, so its last ones stay current. */
static void keep_last_vertex(Recorder *recorder, const Mesh *mesh)
{
    if (mesh->index_count == 0)
        return;
    const Vertex *last = &mesh->vertices[mesh->indices[mesh->index_count - 1]];
    if (mesh->attributes & MESH_NORMALS)
        memcpy(recorder->state.current.normal, last->normal, sizeof last->normal);
    if (mesh->attributes & MESH_UVS)
        FLOAT4(recorder->state.current.uv) = FLOAT4(last->uv);
}

bool op_shape(Recorder *recorder, const Op *op, Error *error)
{
    Draw *draw = add_shape(recorder, op, &op->shape, NULL, error);
    if (draw && op->shape.family == SHAPE_OF_GLU)
        keep_last_vertex(recorder, draw->mesh);
    return draw && draws_commit(recorder, draw);
}

bool op_rod(Recorder *recorder, const Op *op, Error *error)
{
    Float4 from = float4_point(op->rod.from), to = float4_point(op->rod.to), along = to - from;
    float length = sqrtf(float4_dot(along, along));
    if (!(length > 0))
        return true;
    along /= length;
    Float4 across =
        float4_normalized(float4_cross(along, fabsf(along[2]) < 0.7F ? (Float4){0, 0, 1, 0} : (Float4){1, 0, 0, 0}));
    mat4 placement;
    FLOAT4(placement[0]) = across;
    FLOAT4(placement[1]) = along;
    FLOAT4(placement[2]) = float4_cross(across, along);
    FLOAT4(placement[3]) = (from + to) / 2;
    Shape shape = {.kind = (uint8_t)op->name, .sizes = {op->rod.radius, length}};
    Draw *draw = add_shape(recorder, op, &shape, placement, error);
    return draw && draws_commit(recorder, draw);
}

static Mesh *centered_square(Recorder *recorder)
{
    if (recorder->square)
        return recorder->square;
    MeshBuilder builder = {.attributes = MESH_NORMALS | MESH_UVS};
    for (int corner = 0; corner < 4; corner++) {
        float u = corner == 1 || corner == 2 ? 1 : 0, v = corner >= 2 ? 1 : 0;
        array_push(&builder.vertices,
                   (Vertex){.position = {u - 0.5F, v - 0.5F, 0, 1}, .uv = {u, v, 0, 1}, .normal = {0, 0, 1}});
    }
    mesh_builder_join(&builder, JOIN_QUADS, NULL, 4);
    recorder->square = mesh_builder_finish(&builder);
    mesh_builder_free(&builder);
    return recorder->square;
}

bool op_flat(Recorder *recorder, const Op *op, Error *error)
{
    Float4 box = op->vector;
    Draw *draw = op->name == SHAPE_DISK
                     ? add_shape(recorder, op, &(Shape){.kind = SHAPE_DISK, .sizes = {0.5F}}, NULL, error)
                     : draws_add(recorder, op, centered_square(recorder), error);
    if (!draw)
        return false;
    matrix_translate(draw->matrix, (vec3){box[0] + box[2] / 2, box[1] + box[3] / 2, 0});
    draw->scale[0] *= box[2];
    draw->scale[1] *= current_scope(recorder)->y_runs_down ? -box[3] : box[3]; /* keeps a texture upright */
    draws_lay_flat(recorder, draw);
    return draws_commit(recorder, draw);
}

bool op_mesh(Recorder *recorder, const Op *op, Error *error)
{
    frame_hold(recorder->frame, op->resource);
    Draw *draw = draws_add(recorder, op, op->resource, error);
    return draw && draws_commit(recorder, draw);
}

bool op_drawable(Recorder *recorder, const Op *op, Error *error)
{
    Drawable *drawable = op->resource;
    if (recorder->lists.call_depth >= MOST_NESTED_DRAWABLES)
        return error_set(error, "things that draw one another are nested more than %d deep", MOST_NESTED_DRAWABLES);
    recorder->has_drawn = true;   /* even if it is empty so far */
    recorder->lists.call_depth++; /* its ops are not stored: it is */
    bool drawn = drawable->draw(drawable, recorder, error);
    recorder->lists.call_depth--;
    return drawn;
}
