#include "render/culling.h"

#include "render/renderer.h"

#include <GL/gl.h>

/* A run's weight is about what it would cost a software driver, in small triangles. */
enum { PIXELS_PER_TRIANGLE = 200, HEAVY_WEIGHT = 50000, LONGEST_RUN = 1 << 16 };

static bool can_map_depth(const Culling *culling)
{
    bool pays = culling->shortcuts & SHORTCUT_HIDDEN && culling->is_software;
    return (pays || culling->shortcuts & SHORTCUT_HIDDEN_ALWAYS) && culling->has_fine_grid &&
           culling->samples.count <= MOST_MAPPED_SAMPLES;
}

static bool can_hide(const Draw *draw)
{
    const Pipeline *pipeline = draw->state->pipeline;
    const float *range = draw->state->view->depth_range;
    return draw_nearest_wins(draw) && pipeline->color_write[0] && pipeline->color_write[1] &&
           pipeline->color_write[2] && pipeline->multisample &&
           !(pipeline->cull && pipeline->cull_face == GL_FRONT_AND_BACK) && range[0] == 0 && range[1] == 1;
}

bool culling_admits(const Culling *culling, const Draw *draw)
{
    const Draw *last = culling->last;
    if (!culling->is_open || !draw->mesh || culling->run.count >= LONGEST_RUN)
        return false;
    if (draw->state == last->state && draw->flags == last->flags)
        return true;
    const Pipeline *ours = draw->state->pipeline, *theirs = last->state->pipeline;
    return draw->state->view == last->state->view && can_hide(draw) && ours->scissor_test == theirs->scissor_test &&
           memcmp(&ours->scissor, &theirs->scissor, sizeof(Rect)) == 0;
}

static SieveRules rules_for(const Culling *culling, const Placement *placement)
{
    const Pipeline *pipeline = placement->draw->state->pipeline;
    SieveRules rules = {.drops_off_screen = culling->shortcuts & SHORTCUT_OFF_SCREEN,
                        .drops_unsampled = culling->shortcuts & SHORTCUT_NO_SAMPLE && culling->has_fine_grid &&
                                           culling->samples.count == 1};
    bool drops_anticlockwise =
        ((pipeline->cull_face == GL_FRONT) == (pipeline->front_face == GL_CCW)) != placement->is_mirrored;
    if (pipeline->cull &&
        (culling->is_open || culling->shortcuts & SHORTCUT_FAR_SIDES)) /* or it might seem to hide others */
        rules.dropped_winding = drops_anticlockwise ? 1 : -1;
    else if (!pipeline->cull && culling->shortcuts & SHORTCUT_FAR_SIDES)
        rules.dropped_winding = placement_far_side(placement);
    return rules;
}

static uint32_t weight_of(const Culling *culling, const Placement *placement)
{
    const Pipeline *pipeline = placement->draw->state->pipeline;
    uint32_t each = (culling->samples.count > 1 ? 4U : 1U) *
                    (pipeline->lighting && pipeline->shading != SHADING_PER_VERTEX ? 2U : 1U);
    return each * (placement->mesh->index_count / 3) + (uint32_t)(placement_pixels(placement) / PIXELS_PER_TRIANGLE);
}

void culling_add(Culling *culling, const Draw *draw, const Lens *lens)
{
    culling->is_open = culling->is_open || (can_map_depth(culling) && can_hide(draw));
    culling->last = draw;
    PlacedDraw *placed = array_extend(&culling->run, 1);
    Placement *placement = &placed->placement;
    if (draw->mesh->index_count == 0 ||
        !placement_make(placement, draw, lens, culling->shortcuts & SHORTCUT_OFF_SCREEN)) {
        culling->run.count--;
        return;
    }
    placed->first_kept = placed->band = 0;
    placed->kept_count = 1;
    if (!draw_is_filled(draw))
        return;
    placed->rules = rules_for(culling, placement);
    Outline *outline = array_extend(&culling->outlines, 1);
    outline->low = placement->low;
    outline->high = placement->high;
    outline->place_in_run = (uint32_t)culling->run.count - 1;
    outline->weight = weight_of(culling, placement);
    culling->run_weight += culling->is_open ? outline->weight : 0;
}

static void sieve_each(Culling *culling)
{
    Sieve *sieve = &culling->bands[0].sieve;
    sieve->kept.count = 0;
    array_each (outline, &culling->outlines) {
        PlacedDraw *placed = &culling->run.items[outline->place_in_run];
        placed->first_kept = sieve->kept.count;
        sieve_run(sieve, &placed->placement, placed->rules);
        placed->kept_count = (uint32_t)(sieve->kept.count - placed->first_kept);
    }
}

static bool is_heavy(const Culling *culling, size_t weight)
{
    return weight >= (culling->shortcuts & SHORTCUT_HIDDEN_ALWAYS ? 1 : HEAVY_WEIGHT);
}

void culling_run(Culling *culling, float pixel_scale)
{
    if (is_heavy(culling, culling->run_weight))
        culling_drop_hidden(culling, pixel_scale);
    else
        sieve_each(culling);
    culling->frame_weight += culling->run_weight;
    culling->run_weight = culling->outlines.count = 0;
    culling->is_open = false;
}

bool culling_end_frame(Culling *culling)
{
    size_t weight = culling->frame_weight;
    culling->frame_weight = 0;
    return is_heavy(culling, weight);
}

void culling_free(Culling *culling)
{
    array_free(&culling->run);
    array_free(&culling->outlines);
    array_free(&culling->nearest_first);
    for (int i = 0; i < PARALLEL_MOST_PARTS; i++) {
        sieve_free(&culling->bands[i].sieve);
        array_free(&culling->bands[i].map.depths);
    }
}
