/* One line of sight against one draw. It works in clip space, shifted so that the line is x = y = 0 and scaled so that
 * x / w and y / w are pixels. Nothing is inverted, so any camera and any transform will do, even one that flattens. */
#pragma once

#include "frame/frame.h"
#include "math/matrix.h"

typedef struct {
    const View *view;
    mat4 from_scene;
} Probe;

/* A place on a primitive, as weights of its vertices. */
typedef struct {
    const uint32_t *corners;
    float weights[3];
    float depth; /* as the depth buffer would hold it */
} Touch;

void probe_aim(Probe *probe, const View *view, float x, float y);

/* Where the line first meets what is not clipped or culled of the draw; with no depth test, where it last does. */
bool probe_touch(const Probe *probe, const Draw *draw, Touch *touch);

/* In scene space. */
Float4 touch_point(const Touch *touch, const Draw *draw);

bool depth_passes(const Pipeline *pipeline, float depth, float held);
