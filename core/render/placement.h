/* Where one draw lands: its matrices, its level of detail, and what its bounding box says about its triangles. */
#pragma once

#include "frame/frame.h"
#include "math/matrix.h"

/* What placing needs of a view, worked out once for all its draws. */
typedef struct {
    mat4 clip_from_scene;
    const View *view;
    Float4 half_size, center; /* of the viewport, in device pixels */
    float depth_gain;         /* the change in normalised depth over a unit of eye depth, times w squared */
    bool keeps_handedness;    /* as the usual projections do: then anticlockwise faces are a solid's near side */
    bool scene_is_eye;
} Lens;

typedef struct {
    mat4 clip_from_model; /* for positions that are scaled already */
    mat4 eye_from_model;
    Float4 normal_matrix[3];
    Float4 scale;
    const Draw *draw;
    const Mesh *mesh;
    const Lens *lens;
    float farthest_w;
    bool is_past_near_plane; /* all of it */
    bool is_mirrored;        /* a gfx draw whose triangles must be wound the other way */
} Placement;

void lens_make(Lens *lens, const View *view, float pixel_scale);

/* False if none of the draw can be seen. */
bool placement_make(Placement *placement, const Draw *draw, const Lens *lens, bool drops_off_screen);

/* Fills in eye_from_model and normal_matrix, which only the draws that reach the driver need. */
void placement_add_eye_space(Placement *placement);

/* 1 if the anticlockwise triangles are sure to be hidden by the others, -1 if the clockwise ones are, else 0. */
int placement_far_side(const Placement *placement);

static inline Float4 placement_clip(const Placement *placement, const Vertex *vertex)
{
    return matrix_apply(placement->clip_from_model, FLOAT4(vertex->position) * placement->scale);
}

/* Positive if the triangle is anticlockwise on the screen, even if some of it is behind the eye. */
static inline float clip_winding(Float4 a, Float4 b, Float4 c)
{
    return float4_dot((Float4){a[0], a[1], a[3]}, float4_cross((Float4){b[0], b[1], b[3]}, (Float4){c[0], c[1], c[3]}));
}
