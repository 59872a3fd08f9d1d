/* Culls a heavy run as a whole: nearest draw first, against a depth map, with the screen shared between threads.
 * Each thread has a map of its own, so they need no locks, and the result does not depend on their timing. */
#include "render/culling.h"

enum { DEPTH_STEPS = 2048, ROW_STEPS = 256, WEIGHT_OF_A_DRAW = 20 };

/* Where the run can draw at all. */
static Rect drawable_area(const Culling *culling, float pixel_scale)
{
    const DrawState *state = culling->run.items->placement.draw->state;
    Rect area = rect_overlap(rect_scaled(state->view->viewport, pixel_scale),
                             (Rect){0, 0, culling->samples.width, culling->samples.height});
    return state->pipeline->scissor_test ? rect_overlap(area, rect_scaled(state->pipeline->scissor, pixel_scale))
                                         : area;
}

static size_t step_of(float value, float first, float last, size_t steps)
{
    return (size_t)least(greatest((value - first) / (last - first) * (float)steps, 0), (float)steps - 1);
}

static size_t row_step(const Outline *outline, Rect area)
{
    return step_of((outline->low[1] + outline->high[1]) / 2, (float)area.y, (float)(area.y + area.height), ROW_STEPS);
}

/* Shares the draws out so that the bands weigh about the same. */
static void share_out(Culling *culling, int bands)
{
    size_t before[ROW_STEPS + 1] = {0};
    array_each (outline, &culling->outlines)
        before[row_step(outline, culling->area) + 1] += outline->weight + WEIGHT_OF_A_DRAW;
    uint32_t band_of[ROW_STEPS];
    for (size_t row = 0; row < ROW_STEPS; row++)
        before[row + 1] += before[row];
    for (size_t row = 0; row < ROW_STEPS; row++)
        band_of[row] = (uint32_t)((before[row] + before[row + 1]) / 2 * (size_t)bands / before[ROW_STEPS]);
    array_each (outline, &culling->outlines)
        outline->band = band_of[row_step(outline, culling->area)];
}

/* A counting sort: the order needs only to be roughly right. */
static void sort_nearest_first(Culling *culling)
{
    float nearest = 1, farthest = -1;
    array_each (outline, &culling->outlines) {
        nearest = outline->low[2] > -1 ? least(outline->low[2], nearest) : nearest;
        farthest = greatest(outline->low[2], farthest);
    }
    uint32_t before[DEPTH_STEPS + 1] = {0};
    array_each (outline, &culling->outlines)
        before[step_of(outline->low[2], nearest, farthest, DEPTH_STEPS) + 1]++;
    for (size_t i = 1; i <= DEPTH_STEPS; i++)
        before[i] += before[i - 1];
    Outline *sorted = array_reserve(&culling->nearest_first, culling->outlines.count);
    culling->nearest_first.count = culling->outlines.count;
    array_each (outline, &culling->outlines)
        sorted[before[step_of(outline->low[2], nearest, farthest, DEPTH_STEPS)]++] = *outline;
}

static Rect band_area(const Culling *culling, uint32_t band)
{
    Float4 low = (Float4){0} + IMAGE_MAX_SIDE, high = {0};
    array_each (outline, &culling->nearest_first) {
        if (outline->band == band) {
            low = float4_least(outline->low, low);
            high = float4_greatest(outline->high, high);
        }
    }
    low = float4_greatest(low, (Float4){0});
    Float4 size = float4_greatest(float4_least(high, (Float4){0} + IMAGE_MAX_SIDE) - low, (Float4){0});
    return rect_overlap(culling->area, (Rect){(int)low[0] - 1, (int)low[1] - 1, (int)size[0] + 5, (int)size[1] + 5});
}

static void cull_draw(const Culling *culling, Band *band, const Outline *outline)
{
    PlacedDraw *placed = &culling->run.items[outline->place_in_run];
    size_t first = band->sieve.kept.count;
    if (!depth_map_hides_box(&band->map, outline->low, outline->high)) {
        sieve_run(&band->sieve, &placed->placement, placed->rules);
        depth_map_filter(&band->map, &band->sieve, first, placed->placement.mesh, placed->rules.dropped_winding == 0);
    }
    placed->band = (uint8_t)outline->band;
    placed->first_kept = first;
    placed->kept_count = (uint32_t)(band->sieve.kept.count - first);
}

static void cull_band(void *job, int number)
{
    Culling *culling = job;
    Band *band = &culling->bands[number];
    band->sieve.kept.count = 0;
    depth_map_reset(&band->map, &culling->samples, band_area(culling, (uint32_t)number));
    const Outline *end = culling->nearest_first.items + culling->nearest_first.count;
    array_each (outline, &culling->nearest_first) {
        if (end - outline > 8 && outline[8].band == (uint32_t)number) { /* this order jumps about in memory */
            const PlacedDraw *soon = &culling->run.items[outline[8].place_in_run];
            for (size_t offset = 0; offset < sizeof *soon; offset += 64)
                __builtin_prefetch((const char *)soon + offset);
        }
        if (outline->band == (uint32_t)number)
            cull_draw(culling, band, outline);
    }
}

void culling_drop_hidden(Culling *culling, float pixel_scale)
{
    culling->area = drawable_area(culling, pixel_scale);
    share_out(culling, parallel_parts());
    sort_nearest_first(culling);
    parallel_run(parallel_parts(), cull_band, culling);
}
