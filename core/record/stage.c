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
