/* Turns a frame into pixels, in a target of its own that keeps them between frames. The only user of OpenGL.
 * Every function needs the OpenGL 3.3 core context that was current when the renderer was made. */
#pragma once

#include "frame/frame.h"
#include "image/pixel_format.h"

typedef struct Renderer Renderer;

/* Ways to less work for the same picture. Tests turn them off to prove that it is the same. */
enum {
    SHORTCUT_OFF_SCREEN = 1,        /* drop draws and triangles outside the view */
    SHORTCUT_FAR_SIDES = 2,         /* drop the far side of a closed solid */
    SHORTCUT_NO_SAMPLE = 4,         /* drop triangles that fall between pixel centres */
    SHORTCUT_MATERIALS = 8,         /* keep small draws of many materials in one batch */
    SHORTCUT_WIDE_LINES = 16,       /* leave wide lines to the driver, if it has them */
    SHORTCUT_PAINTER = 32,          /* on a software driver, draw with the painter */
    SHORTCUT_HIDDEN = 64,           /* have the painter drop draws that earlier ones hide */
    SHORTCUT_HEAD_START = 128,      /* have it start on a toolkit frame that is not finished */
    SHORTCUT_RESIDENT = 256,        /* on a GPU, keep meshes there */
    SHORTCUT_RESIDENT_ALWAYS = 512, /* the same on a software driver, where it is slower */
    SHORTCUT_ALL = 511,
};

Renderer *renderer_new(void);
void renderer_free(Renderer *renderer);

/* For when the OpenGL context is gone: only stops its threads. Both accept NULL. */
void renderer_abandon(Renderer *renderer);

void renderer_set_shortcuts(Renderer *renderer, unsigned shortcuts);

/* How the picture was drawn, in words. */
const char *renderer_route(const Renderer *renderer);

/* The size is in window units, of `pixel_scale` device pixels each. A target that changes starts black. */
bool renderer_resize(Renderer *renderer, int width, int height, float pixel_scale, int samples, Error *error);

/* Draws `first` up to `end`. That may go on, on other threads, until renderer_wait or renderer_flush. Until then the
 * frame may grow but must not be reset. */
void renderer_draw(Renderer *renderer, const Frame *frame, size_t first, size_t end);
void renderer_wait(Renderer *renderer);

/* May work ahead on a toolkit frame that is still being recorded, and leaves the picture alone. It counts as drawing. */
void renderer_start_ahead(Renderer *renderer, const Frame *frame);

/* Waits too. Fails if the driver refused a shader or a texture since the last flush. */
bool renderer_flush(Renderer *renderer, Error *error);

/* After a frame's last flush: lets go of textures that have not been drawn for a while. */
void renderer_end_frame(Renderer *renderer);

/* Waits until the driver has drawn everything. */
void renderer_finish(Renderer *renderer);

/* `area` is in device pixels, and the bottom row comes first. What lies outside the target is left as it was. */
void renderer_read(Renderer *renderer, PixelKind buffer, Rect area, void *pixels);

/* Copies the target over the window's back buffer, which has that size. */
void renderer_present(Renderer *renderer, int width, int height);

/* Between these two, all else acts on a copy of the picture, of that size and with one sample a pixel. */
bool renderer_begin_copy(Renderer *renderer, int width, int height, float pixel_scale, Error *error);
void renderer_end_copy(Renderer *renderer);

/* Further targets, of one device pixel a unit, can wait under a number. Switching puts the present one aside as `from`
 * and takes up `to`, which has no size if it is new. Pasting places one's bottom left corner on the present one. */
void renderer_switch_target(Renderer *renderer, size_t from, size_t to);
void renderer_paste_target(Renderer *renderer, size_t number, int x, int y);
void renderer_free_target(Renderer *renderer, size_t number);
