/* The drawing state machine behind both Lua front ends. It never calls OpenGL, so it works without a window.
 * It starts with the toolkit's defaults, recording the stage; recorder_use_classic gives it OpenGL's. */
#pragma once

#include "image/pixel_format.h"
#include "record/camera.h"
#include "record/evaluators.h"
#include "record/op.h"
#include "record/settings.h"
#include "text/layout.h"

enum {
    MAX_DRAWS = 2500000,      /* in one frame */
    MAX_PARTS = 10000000,     /* of scene graphs, in one frame */
    MAX_VERTICES = 12000000,  /* sent one by one, in one frame */
    MAX_LIST_OPS = 16000000,  /* in all display lists and the stage together */
    MAX_STACK_DEPTH = 100000, /* for gfx; classic stacks are as deep as Mesa's */
    MAX_VIEWS = 4096,         /* in one frame */
    MAX_TEXTURE_SIDE = IMAGE_MAX_SIDE,
};

Recorder *recorder_new(void);
void recorder_free(Recorder *recorder);

/* Carries out `op`, or stores it while a display list is open. A rejected op changes nothing but glGetError. */
bool recorder_apply(Recorder *recorder, const Op *op, Error *error);

void recorder_use_classic(Recorder *recorder);
bool recorder_is_classic(const Recorder *recorder);

/* The size in window units, and the device pixels in each. */
void recorder_resize(Recorder *recorder, int width, int height, float pixel_scale);

/* The toolkit starts afresh, then replays the stage and what came since the last frame. Classic state carries over. */
bool recorder_begin_frame(Recorder *recorder, Error *error);
void recorder_end_frame(Recorder *recorder);

/* The frame being recorded, as it stands. Its serial changes whenever its draws are dropped. */
const Frame *recorder_frame(Recorder *recorder);

/* The same with its views left unset, which spares framing them. */
const Frame *recorder_unresolved_frame(const Recorder *recorder);

/* For a toolkit recorder that only collects ops: those on its stage, and the way back to an empty stage. */
const Op *recorder_stage(const Recorder *recorder, size_t *count);
void recorder_restart(Recorder *recorder);

/* What a NodePart needs to draw as `op` does, if that is one gfx shape or mesh. Retain the mesh to keep it. */
bool recorder_find_figure(Recorder *recorder, const Op *op, ScaledMesh *figure);

/* Whether a display list or a Drawable is being drawn, when the frame and the lists must stay as they are. */
bool recorder_is_replaying(const Recorder *recorder);

/* The frame that came before that one: for the toolkit, the last that was ended. */
const Frame *recorder_previous_frame(const Recorder *recorder);

/* The frame whose first `draws` made the last picture that was finished, whatever has been drawn since. */
const Frame *recorder_finished_frame(const Recorder *recorder, size_t *draws);

/* From a recorder about to be freed: the framing of its views, what the mouse has done to them, and its shapes. */
void recorder_take_over(Recorder *recorder, Recorder *from);

/* Clears every buffer, for a classic program that starts on a picture which another has drawn. */
void recorder_wipe(Recorder *recorder);

/* Changes whenever recorder_frame would give another picture. */
uint64_t recorder_revision(const Recorder *recorder);

/* How many clears have covered the whole window. */
uint64_t recorder_wipes(const Recorder *recorder);

/* Whether anything visible was drawn or set: ever, and since the frame began. */
bool recorder_has_drawn(const Recorder *recorder);
bool recorder_frame_is_fresh(const Recorder *recorder);

/* Whether ops are being stored. If not, what one points to need last only while it is applied. */
bool recorder_is_storing(const Recorder *recorder);

/* Unset memory that lasts as long as the frame's draws. */
void *recorder_scratch(Recorder *recorder, size_t size);

/* The toolkit's frame, with its view as things stand. NULL if that is not to be guessed yet, or is not a frame's. */
const Frame *recorder_guessed_frame(Recorder *recorder);

/* Draws can be rendered while the script runs. Both functions may only read the frame. */
typedef struct {
    void (*take)(void *user);    /* called after every few draws */
    void (*release)(void *user); /* called before a frame is emptied: nothing may read it afterwards */
    void *user;
} Drain;

void recorder_set_drain(Recorder *recorder, Drain drain);

/* While tracing, an OP_SITE should come before each op of a kind that is traced, and the frame keeps their history. */
void recorder_set_tracing(Recorder *recorder, bool on);
bool recorder_is_traced(OpKind kind);
bool recorder_is_drawing(OpKind kind);

/* How many pushes are open on the modelview, projection or first texture stack (0, 1 or 2), and the call behind one of
 * them, from 0 for the outermost; NULL if it was not traced. */
size_t recorder_open_pushes(const Recorder *recorder, int stack);
const CallSite *recorder_push_site(const Recorder *recorder, int stack, size_t push);

/* Whether a begin waits for its end. Most queries are then rejected, which the second function sees to. */
bool recorder_in_block(const Recorder *recorder);
bool recorder_allows_query(Recorder *recorder, Error *error);

/* Keeps the error's code for glGetError, which takes it back out. */
void recorder_note_error(Recorder *recorder, const Error *error);
Enum recorder_take_error(Recorder *recorder);

/* What glGet and its relatives give. Returns how many values, or 0 if the query is rejected. */
int recorder_get(Recorder *recorder, SettingFamily family, Enum target, Enum name, double values[16], Error *error);

/* The first of `count` unused names in a row, now reserved; 0 if there is no such row. */
uint32_t recorder_new_lists(Recorder *recorder, uint32_t count);
uint32_t recorder_new_texture(Recorder *recorder);
bool recorder_is_list(Recorder *recorder, uint32_t name);
bool recorder_is_texture(Recorder *recorder, uint32_t name);
PixelStore recorder_pixel_store(const Recorder *recorder, bool for_reading);

/* Takes a target that map_check_target accepts. */
const ControlMap *recorder_map(Recorder *recorder, Enum target, int parameters);

/* Model to scene space; and, with the current view, on to the screen. */
const vec4 *recorder_model_matrix(const Recorder *recorder);
View recorder_view(Recorder *recorder);

bool recorder_in_overlay(const Recorder *recorder);

/* How gfx would set text of that size, in window units, now. */
TextStyle recorder_text_style(Recorder *recorder, float size);

/* What the mouse has done to the views of the last frame, numbered in the order they were opened. NULL past the last. */
Orbit *recorder_orbit(Recorder *recorder, size_t view);
