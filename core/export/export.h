/* Saves what a frame drew as a model file, in world space. */
#pragma once

#include "base/error.h"
#include "frame/frame.h"

/* Whether the name ends in .glb, .obj or .stl. */
bool export_knows(const char *path);

/* The path must be one of those. An OBJ's colours go in a .mtl beside it. A failure leaves any earlier file whole. */
bool export_frame(const Frame *frame, const char *path, Error *error);
