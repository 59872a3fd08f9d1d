#include "record/stage.h"

#include "record/machine.h"

bool op_bookmark(Recorder *recorder, const Op *op, Error *error)
{
    (void)recorder, (void)op, (void)error;
    return true;
}

void stage_replay(Recorder *recorder)
{
    /* Starting afresh leaves these alone, as the toolkit never changes them for longer than a scope. */
    for (int i = STACK_PROJECTION; i < STACK_COUNT; i++) {
        recorder->stacks[i].count = 1;
        matrix_copy(MATRIX_IDENTITY, recorder->stacks[i].items->matrix);
    }
    recorder->attributes.count = 0;
    lists_empty(recorder, &recorder->lists.compiling);
    recorder->lists.compiling_name = 0;
    Error unused;
    frames_start_afresh(recorder);
    if (recorder->is_classic)
        recorder_wipe(recorder);
    lists_replay(recorder, &recorder->lists.stage, &unused); /* the next frame reports an op that no longer works */
    recorder->lists.open = &recorder->lists.stage;
    recorder->lists.is_reopened = true;
    recorder->revision++;
}

bool stage_open(Recorder *recorder)
{
    if (!recorder->is_classic && !recorder->lists.is_reopened)
        stage_replay(recorder);
    else if (recorder->lists.is_reopened && !recorder->lists.open)
        recorder->lists.open = &recorder->lists.stage;
    return recorder->lists.is_reopened;
}

void stage_leave(Recorder *recorder)
{
    if (!recorder->is_classic && recorder->lists.is_reopened)
        frames_start_interlude(recorder, false);
    else if (recorder->is_classic && recorder->lists.open == &recorder->lists.stage)
        recorder->lists.open = NULL;
}

void stage_drop(Recorder *recorder)
{
    stage_leave(recorder);
    recorder->lists.is_reopened = false;
    lists_empty(recorder, &recorder->lists.stage);
}

void stage_bookmark(Recorder *recorder)
{
    array_push(&recorder->lists.stage.ops, (Op){.kind = OP_BOOKMARK});
    recorder->lists.stored_ops++;
}

bool stage_has_grown(const Recorder *recorder)
{
    const DisplayList *stage = &recorder->lists.stage;
    return stage->ops.count > 0 && array_last(&stage->ops)->kind != OP_BOOKMARK;
}

void stage_rewind(Recorder *recorder, size_t bookmarks)
{
    DisplayList *stage = &recorder->lists.stage;
    bool has_changed = false;
    while (bookmarks > 0 && stage->ops.count > 0) {
        has_changed |= stage_has_grown(recorder);
        bookmarks -= !stage_has_grown(recorder);
        lists_forget(recorder, &stage->ops.items[--stage->ops.count]);
    }
    if (has_changed)
        stage_replay(recorder);
}

void stage_reframe(Recorder *recorder)
{
    array_each (orbit, &recorder->orbits)
        orbit->framing = (Framing){0};
    recorder->revision++;
}

/* The smallest ball around a ball and a point. */
static void take_in(Framing *ball, Float4 point)
{
    Float4 away = (point - ball->center) * (Float4){1, 1, 1, 0};
    float distance = sqrtf(float4_dot(away, away)), growth = (distance - ball->radius) / 2;
    if (growth > 0 && isfinite(growth)) {
        ball->center += away * (growth / distance);
        ball->radius += growth;
        ball->is_settled = true;
    }
}

void stage_frame_with_axes(Recorder *recorder)
{
    stage_reframe(recorder);
    scopes_resolve(recorder);
    Framing *ball = &recorder->orbits.items->framing;
    ball->radius = ball->radius > 0 ? ball->radius : 1;
    const vec4 *frame = recorder_model_matrix(recorder);
    /* A large scale must not shrink the scene to a dot. */
    float reach = fmaxf(ball->radius, 1);
    take_in(ball, FLOAT4(frame[3]));
    for (int axis = 0; axis < 3; axis++) {
        Float4 step = FLOAT4(frame[axis]);
        take_in(ball, FLOAT4(frame[3]) + step * fminf(1, reach / sqrtf(float4_dot(step, step))));
    }
}

const vec4 *stage_matrix(const Recorder *recorder, size_t level, const char **name)
{
    const MatrixStack *stack = &recorder->stacks[STACK_MODEL];
    if (level >= stack->count)
        return NULL;
    const StackEntry *entry = &stack->items[level];
    const Step *group = entry->step ? entry->step->group : NULL;
    bool is_inherited = level > 0 && entry[-1].step && entry[-1].step->group == group;
    *name = group && !is_inherited ? group->name : NULL;
    return entry->matrix;
}
