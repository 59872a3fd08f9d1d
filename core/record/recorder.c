/* The one door that every op goes through. */
#include "record/machine.h"

#define OP_ROW(kind, handler, rules) [kind] = {handler, rules},

static const struct {
    bool (*handler)(Recorder *recorder, const Op *op, Error *error);
    unsigned rules;
} OPS[OP_KIND_COUNT] = {OP_KINDS(OP_ROW)};

unsigned op_rules(OpKind kind)
{
    return OPS[kind].rules;
}

static bool reject_in_block(bool toolkit, Error *error)
{
    return error_reject(error, GL_INVALID_OPERATION, "not allowed between %s",
                        toolkit ? "gfx.begin and gfx.finish" : "glBegin and glEnd");
}

bool machine_execute(Recorder *recorder, const Op *op, Error *error)
{
    if (recorder->block.is_open && !(OPS[op->kind].rules & OP_IN_BLOCK))
        return reject_in_block(op->toolkit, error);
    return OPS[op->kind].handler(recorder, op, error);
}

static bool apply_with_list_open(Recorder *recorder, const Op *op, Error *error)
{
    if (OPS[op->kind].rules & OP_AT_ONCE || recorder->lists.call_depth > 0)
        return machine_execute(recorder, op, error);
    /* The toolkit's lists keep only what worked, as no line of the script is running when they are replayed. */
    if (recorder->lists.open != &recorder->lists.compiling)
        return machine_execute(recorder, op, error) && lists_store(recorder, op, error);
    return lists_store(recorder, op, error) && (!recorder->lists.executes || machine_execute(recorder, op, error));
}

bool recorder_apply(Recorder *recorder, const Op *op, Error *error)
{
    return recorder->lists.open ? apply_with_list_open(recorder, op, error) : machine_execute(recorder, op, error);
}

bool recorder_is_traced(OpKind kind)
{
    return OPS[kind].rules & OP_TRACED;
}

bool recorder_is_drawing(OpKind kind)
{
    return OPS[kind].rules & OP_MARKS;
}

bool recorder_allows_query(Recorder *recorder, Error *error)
{
    return !recorder->block.is_open || reject_in_block(false, error);
}

void recorder_note_error(Recorder *recorder, const Error *error)
{
    enum { FIRST_GLU_CODE = 100000 }; /* GLU keeps its errors to itself */
    if (recorder->error == GL_NO_ERROR && error->gl_code < FIRST_GLU_CODE)
        recorder->error = error->gl_code;
}

Enum recorder_take_error(Recorder *recorder)
{
    Enum code = recorder->error;
    recorder->error = GL_NO_ERROR;
    return code;
}

Recorder *recorder_new(void)
{
    Recorder *recorder = memory_zeroed(1, sizeof *recorder);
    for (int i = 0; i < STACK_COUNT; i++) {
        array_push(&recorder->stacks[i], (StackEntry){0});
        matrix_copy(MATRIX_IDENTITY, recorder->stacks[i].items->matrix);
    }
    matrix_copy(MATRIX_IDENTITY, recorder->scene_from_world);
    recorder->shapes = shape_cache_new();
    recorder->window = (Rect){0, 0, 1, 1};
    recorder->pixel_scale = 1;
    recorder->lists.open = &recorder->lists.stage;
    recorder->frame = recorder->frames;
    frame_reset(recorder->frame);
    frames_swap(recorder);
    state_toolkit_defaults(&recorder->state, recorder->window);
    scopes_open_window(recorder);
    return recorder;
}

void recorder_free(Recorder *recorder)
{
    if (!recorder)
        return;
    frames_release(recorder);
    transforms_pop_to(recorder, 1);
    lists_free(recorder);
    evaluators_free(recorder);
    textures_free(recorder);
    for (int i = 0; i < STACK_COUNT; i++)
        array_free(&recorder->stacks[i]);
    frame_free(&recorder->frames[0]);
    frame_free(&recorder->frames[1]);
    mesh_builder_free(&recorder->block.builder);
    array_free(&recorder->block.materials);
    array_free(&recorder->groups);
    array_free(&recorder->looks);
    array_free(&recorder->scopes);
    array_free(&recorder->orbits);
    array_free(&recorder->attributes);
    array_free(&recorder->client_attributes);
    array_free(&recorder->selection.records);
    array_free(&recorder->block.extras);
    free(recorder->accumulation.values);
    array_free(&recorder->text_layout.quads);
    shape_cache_free(recorder->shapes);
    glut_glyphs_free(&recorder->glut_glyphs);
    resource_release(recorder->square);
    resource_release(recorder->default_font);
    resource_release(recorder->style.image);
    resource_release(recorder->style.font);
    free(recorder);
}
