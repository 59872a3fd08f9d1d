/* GLU's polygon tessellator, which turns any outlines into triangles or into simple outlines. */
#pragma once

#include "mesh/glu_library.h"

enum { MAX_TESSELLATED_VERTICES = 100000 };

typedef struct {
    double position[3];
    bool starts_contour;
} ContourVertex;

typedef struct {
    Array(ContourVertex) vertices; /* finite */
    double normal[3];
    double winding_rule, boundary_only, tolerance;
    bool wants_edge_flags, can_combine;
} Tessellation;

/* Appends GLU_TESS_ calls. Vertices are numbered from 1, and each GLU_TESS_COMBINE makes the next; 0 is none. */
bool tessellation_run(const Tessellation *polygon, GluCalls *calls, Error *error);
