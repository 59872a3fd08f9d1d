/* Clearing: OpenGL's, which is a draw like any other, and the toolkit's, which takes draws back. */
#include "record/machine.h"

static bool covers_window(const Recorder *recorder, unsigned buffers)
{
    const Pipeline *pipeline = &recorder->state.pipeline;
    const bool *writes = pipeline->color_write;
    return buffers & GL_COLOR_BUFFER_BIT && !pipeline->scissor_test && writes[0] && writes[1] && writes[2] &&
           recorder->state.draw_buffer != GL_NONE;
}

Clear *clears_add(Recorder *recorder, unsigned buffers, Error *error)
{
    bool all_finished = recorder->ended_draws > 0 && recorder->ended_draws == recorder->frame->draws.count;
    if (all_finished && covers_window(recorder, buffers))
        frames_swap(recorder);
    Draw *draw = draws_add(recorder, NULL, NULL, error);
    if (!draw)
        return NULL;
    Clear *clear = arena_copy(&recorder->frame->arena, &recorder->state.clear, sizeof *clear);
    clear->buffers = buffers;
    recorder->wipes += covers_window(recorder, buffers);
    draw->clear = clear;
    return clear;
}

uint64_t recorder_wipes(const Recorder *recorder)
{
    return recorder->wipes;
}

void recorder_wipe(Recorder *recorder)
{
    Error unused;
    clears_add(recorder, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, &unused);
}

bool op_clear(Recorder *recorder, const Op *op, Error *error)
{
    if (op->name & ~(unsigned)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT))
        return error_reject(error, GL_INVALID_VALUE, "0x%04X is not a set of GL_..._BUFFER_BIT names joined by |",
                            op->name);
    if (recorder->selection.probe)
        return true;
    if (op->name & GL_ACCUM_BUFFER_BIT)
        accumulation_clear(recorder);
    return clears_add(recorder, op->name, error) && draws_commit(recorder, array_last(&recorder->frame->draws));
}

bool op_erase(Recorder *recorder, const Op *op, Error *error)
{
    /* At the console it is stored like any other op, so that it can be undone. */
    const Lists *lists = &recorder->lists;
    bool is_stored = lists->is_reopened && lists->open == &lists->stage && lists->call_depth == 0;
    if (is_stored && !lists_store(recorder, op, error))
        return false;
    if (recorder->is_classic)
        return op_clear(recorder, &(Op){.name = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT}, error);
    Frame *frame = recorder->frame;
    size_t kept = current_scope(recorder)->first_draw;
    for (size_t i = kept; i < frame->draws.count; i++) {
        if (!frame->draws.items[i].mesh)
            frame->draws.items[kept++] = frame->draws.items[i];
    }
    frame->draws.count = kept;
    if (recorder->scopes.count == 1 && lists->call_depth == 0 && !is_stored) {
        lists_erase_marks(recorder, &recorder->lists.stage);
        lists_erase_marks(recorder, &recorder->lists.interlude);
    }
    recorder->revision++;
    return true;
}
