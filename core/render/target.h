/* The framebuffer that is drawn into, and if that is multisampled, the plain one that it is resolved into. */
#pragma once

#include "render/renderer.h"

#include <epoxy/gl.h>

typedef struct {
    GLuint framebuffer, color, depth_stencil;
} TargetBuffers;

/* A zeroed one has no size. */
typedef struct {
    TargetBuffers drawn, resolved;
    int width, height, samples; /* in device pixels */
    int asked_samples;
    GLbitfield unresolved; /* the buffers drawn to since they were last resolved */
} Target;

/* Leaves the target bound, as do the others. */
bool target_resize(Target *target, int width, int height, int samples, Error *error);
void target_free(Target *target);

void target_read(Target *target, PixelKind buffer, Rect area, void *pixels);
void target_present(Target *target, int width, int height);

/* Stretches the colours of `from` over `to`, which has one sample a pixel and is left bound. */
void target_copy(Target *from, Target *to);
void target_paste(Target *from, Target *to, int x, int y);
void target_bind(const Target *target);

static inline void target_touch(Target *target)
{
    target->unresolved = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
}
