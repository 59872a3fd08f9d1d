/* The order that the toolkit's draws are rendered in, so that what is translucent blends right. */
#pragma once

#include "frame/frame.h"

typedef struct {
    const Draw *draw;
    uint32_t stage; /* twice the pass, and one more if it is sorted by depth */
    float depth;
} OrderedDraw;

typedef Array(OrderedDraw) DrawOrder;
typedef Array(Draw) Repaints;

/* Pass by pass: what is opaque as it was drawn, then what is translucent from far to near. The order may
 * point into `repaints`, which it fills. */
void order_draws(DrawOrder *order, Repaints *repaints, const Draw *draws, size_t count);
