/* A part as model files want it: finite points, unit normals, a colour for each vertex, and fronts anticlockwise. */
#pragma once

#include "export/parts.h"

typedef struct {
    vec3 position, normal;
    float color[4], uv[2];
} PlainVertex;

/* A zeroed one is empty. */
typedef struct {
    Array(PlainVertex) vertices;
    Array(uint32_t) indices;
    bool has_normals; /* not if it is unlit, when they mean nothing */
    bool is_one_color;
} Geometry;

/* Replaces the contents with the part's mesh under `matrix`, less any primitive with a corner at infinity. */
void geometry_make(Geometry *geometry, const Part *part, const mat4 matrix);
void geometry_free(Geometry *geometry);

/* The colour that a vertex of the part has in white light. */
Float4 geometry_color(const Part *part, const Vertex *vertex);

/* Whether the part's normals are used in drawing it. */
bool geometry_is_lit(const Part *part);
