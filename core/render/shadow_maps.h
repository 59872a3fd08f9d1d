/* The depth pictures that lights see, as the layers of one texture. A zeroed one has none; set `side` before use. */
#pragma once

#include "render/shadow_fit.h"

enum { SHADOW_TEXTURE_UNIT = MAX_TEXTURE_UNITS };

typedef struct {
    int side, layers;
    unsigned texture, framebuffer;
    DrawList solids;
    Array(Draw) casters;
} ShadowMaps;

/* Renders draws, all the way, into the framebuffer that is bound. */
typedef void CasterPainter(void *painter, const Draw *draws, size_t count);

bool environment_has_shadows(const Environment *environment);

/* Draws the maps of the lights in `state` from the frame's draws in the same view, and says how to look them up.
 * It leaves its own framebuffer bound. */
void shadow_maps_draw(ShadowMaps *maps, const Frame *frame, const DrawState *state, ShadowLookup lookups[MAX_LIGHTS],
                      CasterPainter *paint, void *painter);
void shadow_maps_free(ShadowMaps *maps);
