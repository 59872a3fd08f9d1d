/* What is under a point of the window, worked out from a frame's draws with no need of their pixels. */
#pragma once

#include "query/bounds.h"

typedef struct {
    const Draw *draw;
    Float4 point, normal; /* in the world; the normal has length 1, on the side that is seen */
} Pick;

/* `x` and `y` are window units from the bottom left. Only the model is picked: see draw_is_model. False on a miss. */
bool pick_at(const Draw *draws, size_t count, float x, float y, Pick *pick);
