#include "query/study.h"

#include "mesh/builder.h"
#include "query/bounds.h"

#include <GL/gl.h>

/* More than these would hide the picture. */
enum { MOST_GHOSTS = 2000, MOST_HAIRS = 20000 };

static const float HAIR_TOLERANCE = 0.025F;
static const Float4 WHITE = {1, 1, 1, 1}, GHOST = {0.55F, 0.6F, 0.7F, 0.13F}, MARK = {1, 0.85F, 0.3F, 0.45F},
                    BACK = {1, 0.1F, 0.75F, 1};

typedef struct {
    const Study *study;
    Frame *result;
    Restater restater;
    Array(Draw) extras; /* they wait, so that their state and the script's do not alternate at each draw */
    MeshBuilder builder;
    DrawRange hairy;
} Maker;

bool draw_is_before_camera(const Draw *draw, const View *camera)
{
    if (!draw->mesh || draw->flags & DRAW_BILLBOARD || draw->state->pass % 2)
        return false;
    const View *view = draw->state->view;
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison): one camera's matrices are copies of each other
    return view == camera || (memcmp(view, camera, offsetof(View, scene_from_world)) == 0 &&
                              memcmp(&view->viewport, &camera->viewport, sizeof(Rect)) == 0);
    // NOLINTEND(bugprone-suspicious-memory-comparison)
}

static Draw recast(Maker *maker, Draw draw, Role role)
{
    draw.state = study_state(&maker->restater, draw.state, role);
    for (int axis = 0; axis < 2 && draw.flags & DRAW_BILLBOARD; axis++)
        draw.scale[axis] *= maker->study->magnification;
    return draw;
}

static Draw painted(Maker *maker, const Draw *source, Role role, Float4 color)
{
    Draw draw = recast(maker, *source, role);
    FLOAT4(draw.color) = color;
    draw.flags = (draw.flags & ~(DRAW_UNLIT | DRAW_TRANSLUCENT)) | (color[3] < 1 ? DRAW_TRANSLUCENT : 0);
    if (draw.mesh->attributes & MESH_COLORS) {
        Mesh *mesh = arena_copy(&maker->result->arena, draw.mesh, sizeof *mesh);
        mesh->attributes &= ~MESH_COLORS;
        draw.mesh = mesh;
    }
    return draw;
}

static Draw hairs_of(Maker *maker, const Draw *source)
{
    const Mesh *mesh = mesh_level(source->mesh, HAIR_TOLERANCE);
    Float4 columns[3];
    matrix_for_normals(source->matrix, columns);
    for (const Vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        const float *given = mesh->attributes & MESH_NORMALS ? vertex->normal : source->current->normal;
        Float4 normal = columns[0] * given[0] + columns[1] * given[1] + columns[2] * given[2];
        Float4 root = matrix_apply(source->matrix, FLOAT4(vertex->position) * float4_point(source->scale));
        Vertex *ends = memset(array_extend(&maker->builder.vertices, 2), 0, 2 * sizeof(Vertex));
        FLOAT4(ends[0].position) = root / root[3];
        FLOAT4(ends[1].position) =
            root / root[3] + float4_normalized(normal * (Float4){1, 1, 1, 0}) * maker->study->hair_length;
    }
    mesh_builder_join(&maker->builder, JOIN_LINES, NULL, maker->builder.vertices.count);
    Draw draw = {.scale = {1, 1, 1}, .current = source->current, .state = source->state};
    matrix_copy(MATRIX_IDENTITY, draw.matrix);
    draw.mesh = mesh_builder_finish_in(&maker->builder, &maker->result->arena, 0);
    return painted(maker, &draw, ROLE_HAIR, WHITE);
}

static bool is_surface(const Draw *draw)
{
    return draw_is_model(draw) && draw->mesh->primitive == PRIMITIVE_TRIANGLES && draw->mesh->index_count > 0;
}

/* An unlit draw does not keep the current normal. */
static bool has_normals(const Draw *draw)
{
    return is_surface(draw) && (draw->mesh->attributes & MESH_NORMALS || draw->state->pipeline->lighting);
}

static bool has_few_hairs(const Frame *frame, DrawRange range)
{
    size_t hairs = 0;
    for (const Draw *draw = frame->draws.items + range.first; draw < frame->draws.items + range.end; draw++)
        hairs += has_normals(draw) ? mesh_level(draw->mesh, HAIR_TOLERANCE)->vertex_count : 0;
    return hairs <= MOST_HAIRS;
}

static Draw in_look(Maker *maker, const Draw *draw, size_t index)
{
    Look look = maker->study->look;
    if (look == LOOK_NUMBERS) {
        uint32_t number = (uint32_t)index + 1;
        Float4 bytes = {(float)(number & 255), (float)(number >> 8 & 255), (float)(number >> 16), 255};
        return painted(maker, draw, ROLE_NUMBER, bytes / 255);
    }
    if (!draw_is_model(draw) || (look == LOOK_NORMALS && !has_normals(draw)))
        return recast(maker, *draw, ROLE_OTHER);
    if (look == LOOK_NORMALS || look == LOOK_DEPTH)
        return painted(maker, draw, ROLE_MODEL, WHITE);
    return recast(maker, *draw, ROLE_MODEL);
}

static void add_draw(Maker *maker, const Draw *draw, size_t index)
{
    const Study *study = maker->study;
    array_push(&maker->result->draws, in_look(maker, draw, index));
    if (study->look == LOOK_BACK_FACES && is_surface(draw))
        array_push(&maker->extras, painted(maker, draw, ROLE_BACK, BACK));
    if (draw_range_has(maker->hairy, index) && has_normals(draw))
        array_push(&maker->extras, hairs_of(maker, draw));
    if (draw_range_has(study->marked, index) && study->look == LOOK_PLAIN)
        array_push(&maker->extras, painted(maker, draw, ROLE_MARK, MARK));
}

static void add_extras(Maker *maker)
{
    array_each (extra, &maker->extras)
        array_push(&maker->result->draws, *extra);
    maker->extras.count = 0;
}

static void add_clear(Maker *maker, Draw draw)
{
    add_extras(maker);
    if (maker->study->look == LOOK_NUMBERS || maker->study->look == LOOK_DEPTH) {
        Clear *clear = arena_copy(&maker->result->arena, draw.clear, sizeof *clear);
        FLOAT4(clear->color) = (Float4){0};
        draw.clear = clear;
    }
    array_push(&maker->result->draws, draw);
}

static void add_background(Maker *maker)
{
    static const Pipeline OPEN = {.color_write = {1, 1, 1, 1}, .depth_write = true, .stencil.written_bits = ~0U};
    static const DrawState STATE = {.pipeline = &OPEN};
    Clear clear = {.depth = 1, .buffers = ~0U};
    FLOAT4(clear.color) = FLOAT4(maker->study->background);
    add_clear(maker, (Draw){.clear = arena_copy(&maker->result->arena, &clear, sizeof clear), .state = &STATE});
}

void study_make(Frame *result, const Frame *frame, size_t count, const Study *study)
{
    frame_reset(result);
    result->sorted = frame->sorted;
    Maker maker = {.study = study, .result = result, .restater = {.study = study, .arena = &result->arena}};
    DrawRange hairy = study->marked.first < study->marked.end ? study->marked : (DrawRange){0, study->shown};
    maker.hairy = study->look == LOOK_NORMALS && has_few_hairs(frame, hairy) ? hairy : (DrawRange){0};
    bool has_ghosts = count - study->shown <= MOST_GHOSTS && study->look != LOOK_NUMBERS;
    add_background(&maker);
    for (size_t i = 0; i < (has_ghosts ? count : study->shown); i++) {
        const Draw *draw = &frame->draws.items[i];
        if (study->outside.camera && !draw_is_before_camera(draw, study->outside.camera))
            continue;
        if (i < study->shown && draw->mesh)
            add_draw(&maker, draw, i);
        else if (i < study->shown)
            add_clear(&maker, *draw);
        else if (draw_is_model(draw))
            array_push(&maker.extras, painted(&maker, draw, ROLE_GHOST, GHOST));
    }
    add_extras(&maker);
    array_free(&maker.extras);
    mesh_builder_free(&maker.builder);
    restater_free(&maker.restater);
}
