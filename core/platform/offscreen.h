/* An OpenGL 3.3 core context that needs no display. It has no default framebuffer: draw into one of your own. */
#pragma once

#include "base/error.h"

typedef struct Offscreen Offscreen;

/* Leaves the context current on this thread. NULL if the machine has no EGL or no OpenGL 3.3. */
Offscreen *offscreen_open(Error *error);

/* Accepts NULL. */
void offscreen_close(Offscreen *offscreen);
