/* What the painter's stages share. A batch's vertices become corners; its primitives are clipped and become figures;
 * each figure visits the blocks of pixels that it may touch; and each visit is tested and coloured. */
#pragma once

#include "render/painter/painter.h"
#include "render/painter/wide.h"

/* A block has a lane for each pixel, in squares of two by two. */
enum { BLOCK_WIDTH = LANES / 2, BLOCK_HEIGHT = 2, BLOCK_WIDTH_BITS = LANES / 4 };
#define LANE_COLUMNS ((LANE_NUMBERS & 1) + (LANE_NUMBERS >> 2 << 1))
#define LANE_ROWS (LANE_NUMBERS >> 1 & 1)

/* One sample of each pixel in a block. */
typedef struct Cell {
    Whole depths; /* with the stencil above them */
    Bits colors;
} Cell;

/* Positions are rounded to this many bits after the point, as llvmpipe's are. */
enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS };

/* Where llvmpipe's four samples are, in subpixels right of and below the pixel's centre. */
static const int SAMPLE_OFFSETS[SHEET_MOST_SAMPLES][2] = {{-32, -96}, {96, -32}, {-96, 32}, {32, 96}};

typedef enum {
    SLOT_PLACE, /* x and y in pixels from the sheet's top left, depth, and 1 / w */
    SLOT_CLIP,
    SLOT_COLOR,  /* lit, unless that is left to each pixel */
    SLOT_SECOND, /* the highlight, or for lighting each pixel, the normal */
    SLOT_EYE,    /* the position in eye space; in a plane, perhaps that on a smooth line or a round point */
    SLOT_UV,     /* with the fog's distance as z */
    SLOT_BACK_COLOR,
    SLOT_BACK_SECOND,
    SLOT_COUNT
} Slot;

typedef struct {
    Float4 slots[SLOT_COUNT];
} Corner;

/* From `left` and `top` up to `right` and `bottom`. */
typedef struct {
    int left, top, right, bottom;
} Bounds;

enum { GROUP = 64, MOST_VISITS = 512 };

/* A value that changes evenly over the screen, for each figure of a group. */
typedef struct {
    _Alignas(Real) float origin[GROUP], rightward[GROUP], downward[GROUP];
} Plane;

/* Where a plane's x and y count from: the first pixel's centre, or with several samples, its corner. */
ALWAYS_INLINE float planes_origin(int samples)
{
    return samples > 1 ? 0 : 0.5F;
}

/* A plane in whole numbers, which is not negative at the samples on the inner side of an edge. */
typedef struct {
    _Alignas(Real) uint32_t origin[SHEET_MOST_SAMPLES][GROUP], rightward[GROUP], downward[GROUP];
} Edge;

/* A figure of the group, and a block's column and row. */
enum { VISIT_COLUMN_SHIFT = 6, VISIT_ROW_SHIFT = 19, VISIT_MOST_COLUMN = (1 << 13) - 1 };

/* One of OpenGL's comparisons, of which the three low bits say whether less, equal and greater pass. The differences
 * that pass make one span, if they are taken to wrap. */
typedef struct {
    Whole bias, limit;
} Comparison;

ALWAYS_INLINE Comparison comparison_of(Enum function)
{
    enum { FAR = 1 << 25 };
    static const int32_t SPANS[8][2] = {{0, 0}, {-FAR, 0}, {0, 1}, {-FAR, 1}, {1, FAR}, {1, 0}, {0, FAR}, {-FAR, FAR}};
    uint32_t bias = 0x80000000U - (uint32_t)SPANS[function & 7][0];
    return (Comparison){whole((int32_t)bias), whole((int32_t)(bias + (uint32_t)SPANS[function & 7][1]))};
}

ALWAYS_INLINE Truth comparison_holds(Comparison comparison, Whole difference)
{
    return (Whole)((Bits)difference + (Bits)comparison.bias) < comparison.limit;
}

/* What is the same for all of a batch's fragments. */
typedef struct {
    Comparison depth_test;
    Whole written_depth_bits;
    Whole channels;
    Sheet sheet;
    Bounds bounds;
    Enum source_factor, destination_factor;
    bool has_four_edges;
    bool is_ragged;               /* the bounds cut through blocks */
    bool tests_early, tests_late; /* of depth and stencil: before it is coloured, or after what may discard it */
    bool blends, blends_over;
    bool is_plain; /* its colour is that of its corners, and is neither tested late nor discarded */
} Rules;

struct Painter {
    Rules rules;
    Edge edges[4];
    Plane planes[SLOT_UV + 1][4];
    Plane color_divisors; /* 1 / w, or 1 for a figure of one colour */
    _Alignas(Real) float nearest_depths[GROUP];
    Quad materials[2][4]; /* the batch's, front and back */
    Whole passed[MOST_VISITS + 1];
    uint32_t visits[MOST_VISITS + LANES], visit_count;

    Sheet *sheet;
    Rows rows;
    ShadowLayers shadows;

    const Batch *batch;
    Bounds bounds;
    Float4 viewport_scale, viewport_middle;
    unsigned used_slots; /* a bit for each that pixels need */
    float line_pixels;
    bool has_corners_outside, has_smooth_lines;
    bool has_two_colors;
    bool has_lit_back[BATCH_VERTICES / LANES + 1]; /* for each vector of corners */
    Array(Corner) corners;
    Array(uint32_t) indices; /* the corners of each primitive, of which the last gives a flat colour */
};

/* Whether it is a result of lighting a vertex, and so may be flat or have a twin for the back. */
ALWAYS_INLINE bool slot_is_color(const Painter *painter, Slot slot)
{
    return slot == SLOT_COLOR || slot >= SLOT_BACK_COLOR ||
           (slot == SLOT_SECOND && !defines_light_pixels(&painter->batch->defines));
}

/* Whether all of a primitive has what its last corner has there. */
ALWAYS_INLINE bool slot_is_flat(const Painter *painter, Slot slot)
{
    return painter->batch->defines.FLAT_COLORS && slot_is_color(painter, slot);
}

/* corners.c: lights the batch's vertices and places them. */
void corners_make(Painter *painter);
void corners_light_back(Painter *painter, uint32_t corner); /* left until it shows, as few do */

/* Mesa rounds the last step once for a batch's own vertices, and twice for those that clipping makes. */
ALWAYS_INLINE void corner_place(const Painter *painter, Corner *corner, bool is_clipped)
{
    Float4 clip = corner->slots[SLOT_CLIP], scale = painter->viewport_scale, middle = painter->viewport_middle;
    float inverse = 1 / clip[3];
    clip *= inverse;
    clip[3] = inverse;
    corner->slots[SLOT_PLACE] = clip * scale + middle;
    if (!is_clipped)
        corner->slots[SLOT_PLACE] = float4_fused(clip, scale, middle);
}

ALWAYS_INLINE Int4 corner_outside(const Corner *corner)
{
    Float4 clip = corner->slots[SLOT_CLIP];
    return ~(float4_absolute(clip) <= clip[3]);
}

/* clipping.c: lists what is in view of the batch's primitives. */
void clipping_list(Painter *painter);

/* figures.c: draws those. */
void figures_draw(Painter *painter);

/* fragments.c. Drawing the visits empties them. A large figure is drawn run by run instead, after those. */
typedef struct {
    int row, column, count; /* in blocks */
} Run;

void fragments_prepare(Painter *painter);
void fragments_draw_visits(Painter *painter);
void fragments_draw_runs(Painter *painter, int figure, const Run *runs, int count);

/* stencil.c: changes the stencil where a figure covers it, and says where it passed. */
Truth stencil_apply(const Stencil *stencil, Cell *cell, Truth covers, Truth passes_depth);

ALWAYS_INLINE Cell *sheet_block(const Sheet *sheet, int column, int row)
{
    return sheet->cells + ((size_t)row * (size_t)sheet->blocks_across + (size_t)column) * (size_t)sheet->samples;
}

ALWAYS_INLINE Truth bounds_hold(Bounds bounds, Whole x, Whole y)
{
    return (x >= bounds.left) & (x < bounds.right) & (y >= bounds.top) & (y < bounds.bottom);
}

/* sheet.c: sets the depths and the colours' bits that the masks keep, in the pixels within bounds. */
void sheet_fill(Sheet *sheet, Bounds bounds, Cell value, Cell mask);

/* Whether every sample within bounds is nearer than that. */
bool sheet_is_nearer(const Sheet *sheet, Bounds bounds, int32_t depth);
