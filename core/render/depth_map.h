/* A cautious depth buffer on the processor, which proves triangles hidden before the driver is given them.
 * Each value is a depth that the finished picture is sure to be no farther than, at that sample. */
#pragma once

#include "render/sieve.h"

enum { MOST_MAPPED_SAMPLES = 4 };

/* Of the target. */
typedef struct {
    Float4 offsets[MOST_MAPPED_SAMPLES]; /* from the pixel's centre */
    int count, width, height;
} SamplePattern;

/* A zeroed one is empty. */
typedef struct {
    Array(float) depths; /* a plane of rows for each sample */
    SamplePattern samples;
    Rect area; /* in device pixels. Whatever lies outside it counts as hidden. */
    size_t stride, plane;
} DepthMap;

void depth_map_reset(DepthMap *map, const SamplePattern *samples, Rect area);

/* Takes a box as a Placement has it. */
bool depth_map_hides_box(const DepthMap *map, Float4 low, Float4 high);

/* Takes the hidden ones out of the sieve's triangles from `first` on, which are those of `mesh`, and draws the rest
 * into the map. With `has_both_sides`, it does the side that is nearer first. */
void depth_map_filter(DepthMap *map, Sieve *sieve, size_t first, const Mesh *mesh, bool has_both_sides);
