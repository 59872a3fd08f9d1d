/* Decides what the driver is given of each draw. Draws wait here in runs: either one alone, or neighbours of which
 * the nearest fragment wins, so that each may hide the others whatever their order. They are still drawn in order. */
#pragma once

#include "base/parallel.h"
#include "render/depth_map.h"

typedef struct {
    Placement placement;
    SieveRules rules;
    size_t first_kept;
    uint32_t kept_count; /* 0 if none of it shows */
    uint8_t band;
} PlacedDraw;

/* A draw's box, kept apart from the rest so that sorting touches little memory. */
typedef struct {
    Float4 low, high;
    uint32_t place_in_run, weight, band;
} Outline;

/* One thread's share of a run: the draws whose middles lie in some rows of the screen. */
typedef struct {
    _Alignas(16) Sieve sieve;
    DepthMap map;
    char apart[64]; /* keeps the next thread's counts off this cache line */
} Band;

/* Zero it, then set the first four. */
typedef struct {
    SamplePattern samples;
    unsigned shortcuts;
    bool is_software;   /* the driver draws on this processor */
    bool has_fine_grid; /* it rounds positions as finely as SNAP_PIXELS assumes */

    Array(PlacedDraw) run;
    const Draw *last; /* the latest to be offered, seen or not */
    bool is_open;     /* the run may take more */
    size_t run_weight, frame_weight;
    Array(Outline) outlines, nearest_first; /* of the run's filled draws */
    Rect area;                              /* where a heavy run can draw */
    Band bands[PARALLEL_MOST_PARTS];
} Culling;

/* Whether the draw can join the run. If not, draw that and empty it first. */
bool culling_admits(const Culling *culling, const Draw *draw);

/* The lens must last as long as the run. */
void culling_add(Culling *culling, const Draw *draw, const Lens *lens);

/* Sets each draw's kept triangles. For lines, points and outlines, the count is 1. */
void culling_run(Culling *culling, float pixel_scale);

static inline uint32_t *culling_kept(const Culling *culling, const PlacedDraw *placed)
{
    uint32_t *kept = culling->bands[placed->band].sieve.kept.items;
    return kept ? kept + placed->first_kept : NULL;
}

/* Whether the frame's draws, had they come as one run, were worth searching for hidden triangles. */
bool culling_end_frame(Culling *culling);
void culling_free(Culling *culling);

/* occlusion.c */
void culling_drop_hidden(Culling *culling, float pixel_scale);
