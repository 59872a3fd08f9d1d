/* The meshes that a GPU keeps, so that drawing one again costs only its matrices. A zeroed one has none. */
#pragma once

#include "frame/frame.h"

typedef struct {
    struct Resident *by_mesh;
    uint64_t frame_number;
} Residents;

/* The vertex array of a mesh; or 0 if it is too short-lived, or not yet used enough, to be kept. */
unsigned residents_find(Residents *residents, const Mesh *mesh);

/* Whether one was drawn in this frame or the last. */
bool residents_are_in_use(const Residents *residents);

/* Lets go of those that nothing else holds, or that have not been drawn for a while. */
void residents_end_frame(Residents *residents);
void residents_free(Residents *residents);
