/* OpenGL's selection: whether any of a draw is inside its view. */
#pragma once

#include "frame/frame.h"

/* If so, gives the least and greatest window depth of that part. Culled faces do not count. */
bool selection_depths(const Draw *draw, float depths[2]);
