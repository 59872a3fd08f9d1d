/* What is drawn into: OpenGL's framebuffer, or while the painter has it, a sheet. */
#pragma once

#include "render/bands.h"
#include "render/renderer.h"

#include <epoxy/gl.h>

enum { ALL_BUFFERS = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT };

typedef struct {
    GLuint framebuffer, color, depth_stencil;
} TargetBuffers;

/* A zeroed one has no size. Its parts are made when they are first needed. */
typedef struct {
    TargetBuffers drawn;
    TargetBuffers resolved;     /* with one sample a pixel, if `drawn` has more */
    TargetBuffers staged;       /* textures that take the sheet to OpenGL */
    int width, height, samples; /* in device pixels */
    int asked_samples;
    GLbitfield unresolved; /* the buffers drawn to since they were last resolved or staged */

    bool is_painted;                  /* the picture is the sheet's */
    bool has_stencil;                 /* some draw has used it, so it may not be all zeros */
    bool needs_driver, needed_driver; /* for some draw of this frame, and of the last */
    Sheet sheet;
    Cuts cuts;
    uint32_t repeatable_frame; /* the serial of a frame that began by clearing all that was ever drawn */
    uint32_t *copied;          /* part of the sheet, as a whole picture */
    bool copied_colors;        /* that is its colours as they stand */
} Target;

/* Whether the driver can store a target top row first, as the painter does. */
bool target_can_flip(void);

/* A target that changes starts black. It is left bound, if it is not painted, as the other functions leave it. */
bool target_resize(Target *target, int width, int height, int samples, bool may_paint, Error *error);
void target_free(Target *target);

/* Gives it to the painter, with any content, if it can take one of that kind. */
bool target_start_painting(Target *target);

/* Gives it back to OpenGL. Unless `keeps_picture`, it may have any content. */
void target_stop_painting(Target *target, bool keeps_picture);

/* Of a painted target, as sheet_copy_out gives them. */
uint32_t *target_copy_colors(Target *target);

void target_read(Target *target, PixelKind buffer, Rect area, void *pixels);
void target_present(Target *target, int width, int height);

/* Stretches the colours of `from` over an area of `to`, which is not painted. */
void target_paste(Target *from, Target *to, Rect area);

/* Binds OpenGL's framebuffer. */
void target_bind(Target *target);

static inline void target_touch(Target *target)
{
    target->unresolved = ALL_BUFFERS;
    target->copied_colors = false;
}
