/* The renderer's parts, for the files that share its work. */
#pragma once

#include "render/driver.h"
#include "render/head_start.h"
#include "render/shadow_maps.h"
#include "render/target.h"

struct Renderer {
    Target target;
    Target aside; /* the copy; or while that is drawn on, the picture */
    Array(Target) waiting;
    float pixel_scale, picture_scale;
    bool is_on_copy;
    unsigned shortcuts;

    DrawOrder order;
    Repaints repaints;
    ShadowMaps shadow_maps;
    ShadowLookup shadows[MAX_LIGHTS];

    Driver driver;
    Stream stream; /* to the driver */
    Lens lens;
    float widest_line;
    bool has_fine_grid; /* the driver rounds positions as finely as the sieve assumes */

    Bands *bands;                                      /* NULL if the painter is of no use here */
    enum { AIM_NONE, AIM_TARGET, AIM_HEAD_START } aim; /* where work may be going on */
    HeadStart head_start;
    Sheet shadow_sheet;
    Cuts shadow_cuts;
    Array(int32_t) shadow_depths;
};

static inline bool renderer_may_paint(const Renderer *renderer)
{
    return renderer->bands && renderer->shortcuts & SHORTCUT_PAINTER;
}

/* hands.c: returns the draw to start from, which is the frame's first if the driver has to go over what was painted. */
size_t renderer_choose_hands(Renderer *renderer, const Frame *frame, size_t first, size_t end);

/* dispatch.c: readies the painter or the driver, whichever has the target, unless that has been done since the last wait. */
void renderer_aim(Renderer *renderer);
