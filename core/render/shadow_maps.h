/* The depth pictures that lights see, as the layers of one texture. A zeroed one has none; set `side` before use. */
#pragma once

#include "render/shadow_fit.h"

typedef struct {
    int side, layers;
    unsigned texture, framebuffer;
    DrawList solids;
    Array(Draw) casters;
} ShadowMaps;

/* Renders draws, all the way, into one of so many layers. */
typedef void LayerRenderer(void *user, int layer, int layers, const Draw *draws, size_t count);

bool environment_has_shadows(const Environment *environment);

/* Draws the maps of the lights in `state` from the frame's draws in the same view, and says how to look them up. */
void shadow_maps_draw(ShadowMaps *maps, const Frame *frame, const DrawState *state, ShadowLookup lookups[MAX_LIGHTS],
                      LayerRenderer *render, void *user);

/* Has the driver draw into a layer. */
void shadow_maps_bind(ShadowMaps *maps, int layer, int layers);
void shadow_maps_free(ShadowMaps *maps);
