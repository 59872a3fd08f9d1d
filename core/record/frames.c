/* The life of a frame. The toolkit records each one afresh. A classic program paints over its last picture, so its
 * draws pile up in one frame until it clears the window or they grow too many to keep. */
#include "record/machine.h"

enum { MOST_KEPT_DRAWS = 200000, MOST_KEPT_VERTICES = 1000000 };

void frames_release(const Recorder *recorder)
{
    if (recorder->drain.release)
        recorder->drain.release(recorder->drain.user);
}

static void switch_to(Recorder *recorder, Frame *frame)
{
    bool keeps_history = recorder->is_classic && frame != recorder->frame;
    frames_release(recorder);
    recorder->frame = frame;
    frame_reset(recorder->frame);
    recorder->frame->sorted = !recorder->is_classic;
    recorder->stale = STALE_ALL;
    recorder->draw_state = NULL;
    recorder->merging.mesh = NULL;
    recorder->ended_draws = recorder->kept_vertices = 0;
    history_move_to_new_frame(recorder, keeps_history);
}

static void empty_frame(Recorder *recorder)
{
    switch_to(recorder, recorder->frame);
}

void frames_swap(Recorder *recorder)
{
    switch_to(recorder, &recorder->frames[recorder->frame == recorder->frames]);
}

/* Back to the identity and the default colour and material. Drawing modes, the font and the view stay. */
static void tidy_up(Recorder *recorder)
{
    block_abandon(recorder);
    scopes_close_to(recorder, 1);
    transforms_pop_to(recorder, 1);
    *model_top(recorder) = (StackEntry){0};
    matrix_copy(MATRIX_IDENTITY, model_top(recorder)->matrix);
    op_surface(recorder, &(Op){.data = &(SurfaceStyle){.surface = TOOLKIT_SURFACE}}, NULL);
    op_image(recorder, &(Op){0}, NULL);
    recorder->state.current = DEFAULT_VERTEX;
    recorder->has_color = recorder->block.has_normals = false;
    history_set_site(recorder, (CallSite){0});
}

void frames_start_afresh(Recorder *recorder)
{
    tidy_up(recorder);
    empty_frame(recorder);
    memset(&recorder->counts, 0, sizeof recorder->counts);
    (recorder->is_classic ? state_classic_defaults : state_toolkit_defaults)(&recorder->state, recorder->window);
    op_font(recorder, &(Op){0}, NULL);
    recorder->lists.open = NULL;
    recorder->lists.is_reopened = false;
    scopes_open_window(recorder);
}

void recorder_use_classic(Recorder *recorder)
{
    if (recorder->is_classic)
        return;
    recorder->is_classic = true;
    lists_empty(recorder, &recorder->lists.stage);
    lists_empty(recorder, &recorder->lists.interlude);
    bool is_reopened = recorder->lists.is_reopened;
    frames_start_afresh(recorder);
    recorder->lists.is_reopened = is_reopened;
    recorder->lists.open = is_reopened ? &recorder->lists.stage : NULL;
}

static bool replay(Recorder *recorder, const DisplayList *list, Error *error)
{
    bool replayed = lists_replay(recorder, list, error);
    tidy_up(recorder);
    return replayed;
}

bool recorder_begin_frame(Recorder *recorder, Error *error)
{
    if (recorder->is_classic)
        return true;
    frames_start_afresh(recorder);
    bool replayed =
        replay(recorder, &recorder->lists.stage, error) && replay(recorder, &recorder->lists.interlude, error);
    lists_empty(recorder, &recorder->lists.interlude);
    recorder->fresh_revision = ++recorder->revision;
    return replayed;
}

/* Until the next frame, ops act on a spare one with the same camera, so that queries about it still make sense. */
void frames_start_interlude(Recorder *recorder, bool keeps_frame)
{
    tidy_up(recorder);
    /* The stage alone was never shown, so the camera has yet to take in what the first frame adds. */
    Framing *framing = &recorder->orbits.items->framing;
    bool stays_open = recorder->lists.open == &recorder->lists.stage && !framing->is_settled;
    scopes_resolve(recorder);
    framing->is_settled &= !stays_open;
    Camera camera = current_scope(recorder)->camera;
    (keeps_frame ? frames_swap : empty_frame)(recorder);
    memset(&recorder->counts, 0, sizeof recorder->counts);
    scopes_open_window(recorder);
    current_scope(recorder)->camera = camera;
    recorder->lists.is_reopened = false;
    recorder->lists.open = &recorder->lists.interlude;
}

void recorder_end_frame(Recorder *recorder)
{
    recorder->merging.mesh = NULL;
    recorder->shown_views = recorder->counts.views;
    memset(&recorder->counts, 0, sizeof recorder->counts);
    if (!recorder->is_classic) {
        frames_start_interlude(recorder, true);
        return;
    }
    recorder->scopes.items->light_count = 0;
    recorder->ended_draws = recorder->frame->draws.count;
    if (recorder->ended_draws > MOST_KEPT_DRAWS || recorder->kept_vertices > MOST_KEPT_VERTICES)
        frames_swap(recorder);
}

static bool same_rect(Rect a, Rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

void recorder_resize(Recorder *recorder, int width, int height, float pixel_scale)
{
    Rect window = {0, 0, width, height};
    /* OpenGL's first viewport and scissor box are the window, whose size is not known until it opens. */
    if (!recorder->is_classic || !recorder->has_drawn) {
        Rect *viewport =
            recorder->scopes.count > 1 ? &recorder->scopes.items[1].outer.viewport : &recorder->state.viewport;
        if (same_rect(*viewport, recorder->window))
            *viewport = window;
        if (same_rect(recorder->state.pipeline.scissor, recorder->window))
            recorder->state.pipeline.scissor = window;
    }
    recorder->window = window;
    recorder->pixel_scale = pixel_scale;
    recorder->stale = STALE_ALL;
}

const Frame *recorder_frame(Recorder *recorder)
{
    recorder->merging.mesh = NULL;
    if (!recorder->is_classic)
        scopes_resolve(recorder);
    return recorder->frame;
}

const Frame *recorder_unresolved_frame(const Recorder *recorder)
{
    return recorder->frame;
}

const Op *recorder_stage(const Recorder *recorder, size_t *count)
{
    *count = recorder->lists.stage.ops.count;
    return recorder->lists.stage.ops.items;
}

void recorder_restart(Recorder *recorder)
{
    lists_empty(recorder, &recorder->lists.stage);
    frames_start_afresh(recorder);
    recorder->lists.open = &recorder->lists.stage;
}

const Frame *recorder_previous_frame(const Recorder *recorder)
{
    return &recorder->frames[recorder->frame == recorder->frames];
}

const Frame *recorder_finished_frame(const Recorder *recorder, size_t *draws)
{
    const Frame *frame = recorder->ended_draws > 0 ? recorder->frame : recorder_previous_frame(recorder);
    *draws = recorder->ended_draws > 0 ? recorder->ended_draws : frame->draws.count;
    return frame;
}

void recorder_take_over(Recorder *recorder, Recorder *from)
{
    __auto_type orbits = recorder->orbits;
    recorder->orbits = from->orbits;
    from->orbits = orbits;
    ShapeCache *shapes = recorder->shapes;
    recorder->shapes = from->shapes;
    from->shapes = shapes;
}

void recorder_set_drain(Recorder *recorder, Drain drain)
{
    recorder->drain = drain;
}

bool recorder_is_storing(const Recorder *recorder)
{
    return recorder->lists.open;
}

void *recorder_scratch(Recorder *recorder, size_t size)
{
    return arena_allocate(&recorder->frame->arena, size);
}

bool recorder_is_classic(const Recorder *recorder)
{
    return recorder->is_classic;
}

uint64_t recorder_revision(const Recorder *recorder)
{
    return recorder->revision;
}

bool recorder_has_drawn(const Recorder *recorder)
{
    return recorder->has_drawn;
}

bool recorder_frame_is_fresh(const Recorder *recorder)
{
    return recorder->revision == recorder->fresh_revision || recorder->lists.open == &recorder->lists.interlude;
}
