/* The state that a study draws under: the script's own, changed only as far as each role needs. */
#include "math/matrix.h"
#include "query/study.h"

#include <GL/gl.h>
#include <stb_ds.h>

/* The key is a block's address plus a role, which is less than any block's size. */
struct StudyCopy {
    uintptr_t key;
    void *value;
};

typedef void Edit(Restater *restater, void *copy, Role role);

static void *copy_of(Restater *restater, const void *block, size_t size, Role role, Edit *edit)
{
    uintptr_t key = (uintptr_t)block + role;
    void *copy = stbds_hmget(restater->copies, key);
    if (!copy) {
        copy = arena_copy(restater->arena, block, size);
        edit(restater, copy, role);
        stbds_hmput(restater->copies, key, copy);
    }
    return copy;
}

static bool keeps_colors(const Study *study, Role role)
{
    return role == ROLE_OTHER || (role == ROLE_MODEL && study->look != LOOK_NORMALS && study->look != LOOK_DEPTH);
}

static void edit_view(Restater *restater, void *copy, Role role)
{
    (void)role;
    View *view = copy;
    const Outside *outside = &restater->study->outside;
    if (restater->study->look == LOOK_DEPTH)
        memcpy(view->shaded_depths, restater->study->depths, sizeof view->shaded_depths);
    if (!outside->camera)
        return;
    matrix_copy(outside->projection, view->projection);
    view->viewport = outside->viewport;
    view->lift_step = outside->lift_step;
    view->depth_range[0] = 0;
    view->depth_range[1] = 1;
}

static void edit_environment(Restater *restater, void *copy, Role role)
{
    Environment *environment = copy;
    const Outside *outside = &restater->study->outside;
    environment->fog.enabled &= keeps_colors(restater->study, role) && !outside->camera;
    environment->two_sided &= keeps_colors(restater->study, role);
    if (outside->is_clipped) {
        memcpy(environment->clip_planes, outside->clip_planes, sizeof outside->clip_planes);
        memset(environment->clip_plane_enabled, true, sizeof environment->clip_plane_enabled);
    }
}

static void take_over_colors(Pipeline *pipeline, const Study *study, Role role)
{
    pipeline->lighting = role == ROLE_MODEL;
    pipeline->shading = study->look == LOOK_DEPTH ? SHADING_DEPTH : SHADING_NORMALS;
    pipeline->alpha_test = pipeline->logic_op_enabled = pipeline->point_smooth = pipeline->line_smooth = false;
    pipeline->blend = false;
    if (role == ROLE_GHOST || role == ROLE_MARK) {
        pipeline->depth_function = pipeline->depth_function == GL_LESS ? GL_LEQUAL : pipeline->depth_function;
        pipeline->stencil.written_bits = 0;
    }
}

static void edit_pipeline(Restater *restater, void *copy, Role role)
{
    Pipeline *pipeline = copy;
    const Study *study = restater->study;
    if (!keeps_colors(study, role))
        take_over_colors(pipeline, study, role);
    if (study->outside.camera) {
        pipeline->scissor_test = pipeline->stencil.enabled = false;
        pipeline->depth_function = GL_LEQUAL;
    }
    if (role == ROLE_OTHER || role == ROLE_NUMBER)
        return;
    if (study->is_wireframe)
        pipeline->polygon_mode[SIDE_FRONT] = pipeline->polygon_mode[SIDE_BACK] = GL_LINE;
    if (study->is_wireframe || role == ROLE_HAIR)
        pipeline->line_width = study->line_width;
    if (study->look == LOOK_BACK_FACES && (role == ROLE_MODEL || role == ROLE_BACK)) {
        pipeline->cull = true;
        pipeline->cull_face = role == ROLE_BACK ? GL_FRONT : GL_BACK;
    }
}

static void edit_state(Restater *restater, void *copy, Role role)
{
    DrawState *state = copy;
    state->view = copy_of(restater, state->view, sizeof(View), ROLE_MODEL, edit_view);
    state->environment = copy_of(restater, state->environment, sizeof(Environment), role, edit_environment);
    state->pipeline = copy_of(restater, state->pipeline, sizeof(Pipeline), role, edit_pipeline);
    if (!keeps_colors(restater->study, role)) {
        state->texturing = NULL;
        state->effects = NULL;
    }
}

const DrawState *study_state(Restater *restater, const DrawState *state, Role role)
{
    return copy_of(restater, state, sizeof *state, role, edit_state);
}

void restater_free(Restater *restater)
{
    stbds_hmfree(restater->copies);
}
