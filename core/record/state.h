/* The values that ops set and draws read: OpenGL's state, apart from its stacks and objects. */
#pragma once

#include "frame/frame.h"
#include "image/pixel_format.h"
#include "record/evaluators.h"

typedef struct {
    vec4 window; /* x, y, depth and clip w */
    vec4 eye;
    vec4 color;
    vec4 normal; /* in eye space */
    bool valid, lit;
} RasterPosition;

typedef struct {
    vec4 color;
    Enum mode;
    unsigned bound_2d;
    bool enabled_2d;
} TextureUnit;

/* Kept for glGet, though they change no picture. */
typedef struct {
    Enum hints[5];
    Enum draw_buffer, read_buffer;
    bool dither, polygon_smooth;
    bool unpack_lsb_first, pack_lsb_first;
} InertState;

typedef struct {
    Vertex current;
    Pipeline pipeline;
    Material material;
    Environment environment;
    TextureUnit texture;
    Rect viewport;
    float depth_range[2];
    Clear clear;
    Evaluation evaluation;
    RasterPosition raster;
    Enum matrix_mode;
    unsigned list_base;
    PixelStore unpack, pack;
    InertState inert;
} State;

extern const Vertex DEFAULT_VERTEX;
extern const Sampler DEFAULT_SAMPLER;
extern const Surface TOOLKIT_SURFACE;

void state_classic_defaults(State *state, Rect window);
void state_toolkit_defaults(State *state, Rect window);

/* While colour material is on, draws take the tracked parts from their colours, and the material itself falls behind.
 * This brings it up to date, for when it is read or the tracking changes. */
void state_track_color(State *state);
