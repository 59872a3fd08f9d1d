/* Works out the edges and planes of a vector of triangles at once, and lists the blocks that each may touch.
 * The rounding is llvmpipe's, step for step, so that the same triangle wins where two are equally deep. */
#include "render/painter/work.h"

#include <GL/gl.h>
#include <sys/param.h>

#define AT(Type, values) (*(Type *)(void *)&(values)[first])

/* A box of more blocks than this is worth cutting down to the triangle, row by row. */
enum { MOST_UNTRIMMED_BLOCKS = 32 };

/* A vector of triangles. Where a corner is, is in subpixels from the first pixel's centre. */
typedef struct {
    const Float4 *corners[3][LANES];
    Quad places[3];
    Whole x[3], y[3];
    Truth is_clockwise, is_back;
} Triangles;

/* In blocks, and empty if a triangle is dropped. */
typedef struct {
    Whole left, top, width, height;
} Boxes;

/* (a * x + b * y + bias) / SUBPIXELS, rounded down. It is split so that only what is lost in wrapping overflows. */
ALWAYS_INLINE Bits products(Whole a, Whole x, Whole b, Whole y, Whole bias)
{
    Whole parts = (Whole)((Bits)a * (Bits)(x & (SUBPIXELS - 1)) + (Bits)b * (Bits)(y & (SUBPIXELS - 1)) + (Bits)bias);
    return (Bits)a * (Bits)(x >> SUBPIXEL_BITS) + (Bits)b * (Bits)(y >> SUBPIXEL_BITS) + (Bits)(parts >> SUBPIXEL_BITS);
}

/* Swapping the first two corners turns a clockwise triangle anticlockwise. */
#define SWAP_WHERE(is_clockwise, first, second)                                                                        \
    do {                                                                                                               \
        Whole difference = ((Whole)(first) ^ (Whole)(second)) & (is_clockwise);                                        \
        (first) = (__typeof__(first))((Whole)(first) ^ difference);                                                    \
        (second) = (__typeof__(second))((Whole)(second) ^ difference);                                                 \
    } while (0)

ALWAYS_INLINE void load(const Painter *painter, const uint32_t *indices, Triangles *t)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++)
            t->corners[i][lane] = painter->corners.items[indices[3 * lane + i]].slots;
        t->places[i] = quad_load(t->corners[i], SLOT_PLACE);
        t->x[i] = rounded(real_clamped(t->places[i].x - 0.5F, -3e4F, 3e4F) * (float)SUBPIXELS);
        t->y[i] = rounded(real_clamped(t->places[i].y - 0.5F, -3e4F, 3e4F) * (float)SUBPIXELS);
    }
    t->is_clockwise =
        (Whole)products(t->y[1] - t->y[0], t->x[2] - t->x[0], t->x[0] - t->x[1], t->y[2] - t->y[0], whole(0)) < 0;
    t->is_back = painter->batch->setup.pipeline.front_face == GL_CCW ? t->is_clockwise : ~t->is_clockwise;
    SWAP_WHERE(t->is_clockwise, t->x[0], t->x[1]);
    SWAP_WHERE(t->is_clockwise, t->y[0], t->y[1]);
    SWAP_WHERE(t->is_clockwise, t->places[0].x, t->places[1].x);
    SWAP_WHERE(t->is_clockwise, t->places[0].y, t->places[1].y);
}

/* A sample exactly on an edge belongs to the triangle that lies to the right of it, or else above it. */
ALWAYS_INLINE void set_edges(Painter *painter, const Triangles *t, int first)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        Edge *edge = &painter->edges[i];
        Whole rightward = t->y[(i + 1) % 3] - t->y[i], downward = t->x[i] - t->x[(i + 1) % 3];
        Whole bias = ~((rightward > 0) | ((rightward == 0) & (downward < 0)));
        AT(Whole, edge->rightward) = rightward;
        AT(Whole, edge->downward) = downward;
        if (painter->sheet->samples == 1)
            AT(Bits, edge->origin[0]) = products(rightward, -t->x[i], downward, -t->y[i], bias);
        for (int n = 0; painter->sheet->samples > 1 && n < SHEET_MOST_SAMPLES; n++)
            AT(Bits, edge->origin[n]) =
                products(rightward, SAMPLE_OFFSETS[n][0] - t->x[i], downward, SAMPLE_OFFSETS[n][1] - t->y[i], bias);
    }
}

/* What all the planes of a triangle have in common. */
typedef struct {
    Real x, y, x_from_second, y_from_second, x_to_third, y_to_third;
    Truth is_clockwise;
} Slopes;

ALWAYS_INLINE Slopes slopes_of(const Triangles *t)
{
    const Quad *p = t->places;
    Real x01 = p[0].x - p[1].x, y01 = p[0].y - p[1].y, x20 = p[2].x - p[0].x, y20 = p[2].y - p[0].y;
    Real inverse = 1 / (x01 * y20 - y01 * x20);
    return (Slopes){p[0].x - 0.5F, p[0].y - 0.5F, x01 * inverse,  y01 * inverse,
                    x20 * inverse, y20 * inverse, t->is_clockwise};
}

ALWAYS_INLINE void set_plane(Plane *plane, int first, const Slopes *slopes, Real a, Real b, Real c)
{
    SWAP_WHERE(slopes->is_clockwise, a, b);
    Real rightward = (a - b) * slopes->y_to_third - (c - a) * slopes->y_from_second;
    Real downward = (c - a) * slopes->x_from_second - (a - b) * slopes->x_to_third;
    AT(Real, plane->rightward) = rightward;
    AT(Real, plane->downward) = downward;
    AT(Real, plane->origin) = a - (rightward * slopes->x + downward * slopes->y);
}

ALWAYS_INLINE void set_constant(Plane *plane, int first, Real value)
{
    AT(Real, plane->rightward) = AT(Real, plane->downward) = real(0.0F);
    AT(Real, plane->origin) = value;
}

ALWAYS_INLINE void set_depths(Painter *painter, const Triangles *t, const Slopes *slopes, int first)
{
    const Setup *setup = &painter->batch->setup;
    const Quad *p = t->places;
    Plane *depth = &painter->planes[SLOT_PLACE][2];
    set_plane(depth, first, slopes, p[0].z, p[1].z, p[2].z);
    set_plane(&painter->planes[SLOT_PLACE][3], first, slopes, p[0].w, p[1].w, p[2].w);
    if (setup->pipeline.offset_fill && setup->variant.primitive == PRIMITIVE_TRIANGLES) {
        Real steepest =
            real_greatest(real_absolute(AT(Real, depth->rightward)), real_absolute(AT(Real, depth->downward)));
        AT(Real, depth->origin) +=
            steepest * setup->pipeline.offset_factor + setup->pipeline.offset_units * (2.0F / DEPTH_LEVELS);
    }
}

ALWAYS_INLINE Quad slot_at(const Painter *painter, const Triangles *t, int corner, Slot slot)
{
    Quad own = quad_load(t->corners[corner], slot);
    const Defines *defines = &painter->batch->defines;
    if (!defines->TWO_SIDED || defines_light_pixels(defines) || !slot_is_color(painter, slot))
        return own;
    Quad back = quad_load(t->corners[corner], slot + SLOT_BACK_COLOR - SLOT_COLOR);
    return (Quad){real_where(t->is_back, back.x, own.x), real_where(t->is_back, back.y, own.y),
                  real_where(t->is_back, back.z, own.z), real_where(t->is_back, back.w, own.w)};
}

/* A plane holds the value over w, unless it is flat. */
ALWAYS_INLINE void set_slot(Painter *painter, const Triangles *t, const Slopes *slopes, int first, Slot slot)
{
    Plane *planes = painter->planes[slot];
    Quad c = slot_at(painter, t, 2, slot);
    if (slot_is_flat(painter, slot)) {
        set_constant(&planes[0], first, c.x), set_constant(&planes[1], first, c.y);
        set_constant(&planes[2], first, c.z), set_constant(&planes[3], first, c.w);
        return;
    }
    Quad a = slot_at(painter, t, 0, slot), b = slot_at(painter, t, 1, slot);
    Real u = t->places[0].w, v = t->places[1].w, w = t->places[2].w;
    set_plane(&planes[0], first, slopes, a.x * u, b.x * v, c.x * w);
    set_plane(&planes[1], first, slopes, a.y * u, b.y * v, c.y * w);
    set_plane(&planes[2], first, slopes, a.z * u, b.z * v, c.z * w);
    set_plane(&planes[3], first, slopes, a.w * u, b.w * v, c.w * w);
}

/* The first of the pixels from `low` up to `end` that may have a sample between three places, and the last. */
ALWAYS_INLINE void span_of(const Whole at[3], int reach, int low, int end, Whole *first, Whole *last)
{
    Whole start = whole_least(whole_least(at[0], at[1]), at[2]) - reach + (SUBPIXELS - 1);
    Whole stop = whole_greatest(whole_greatest(at[0], at[1]), at[2]) + reach;
    *first = whole_greatest(start >> SUBPIXEL_BITS, whole(low));
    *last = whole_least(stop >> SUBPIXEL_BITS, whole(end - 1));
}

ALWAYS_INLINE Boxes boxes_of(const Painter *painter, const Triangles *t)
{
    const Setup *setup = &painter->batch->setup;
    int reach = painter->sheet->samples > 1 ? SUBPIXELS * 3 / 8 : 0;
    Whole left, right, top, bottom;
    span_of(t->x, reach, painter->bounds.left, painter->bounds.right, &left, &right);
    span_of(t->y, reach, painter->bounds.top, painter->bounds.bottom, &top, &bottom);
    Truth is_kept = (left <= right) & (top <= bottom);
    if (setup->pipeline.cull && setup->variant.primitive == PRIMITIVE_TRIANGLES) {
        Enum face = setup->pipeline.cull_face;
        is_kept &= face == GL_BACK ? ~t->is_back : face == GL_FRONT ? t->is_back : whole(0);
    }
    left >>= BLOCK_WIDTH_BITS, top >>= 1;
    return (Boxes){left, top, ((right >> BLOCK_WIDTH_BITS) - left + 1) & is_kept, ((bottom >> 1) - top + 1) & is_kept};
}

/* Lists a box of blocks, given its first visit. `inverse` is 2^16 over its width, rounded up. */
ALWAYS_INLINE void visit_box(Painter *painter, int32_t visit, int width, int count, int inverse)
{
    typedef int32_t Loose __attribute__((vector_size(sizeof(Whole)), aligned(4), may_alias));
    int done = 0;
    do {
        Whole number = LANE_NUMBERS + done, row = number * inverse >> 16;
        *(Loose *)&painter->visits[painter->visit_count] =
            visit + ((number - row * width) << VISIT_COLUMN_SHIFT) + (row << VISIT_ROW_SHIFT);
        painter->visit_count += (uint32_t)MIN(count - done, LANES);
        if (painter->visit_count > MOST_VISITS - LANES)
            fragments_draw_visits(painter);
    } while ((done += LANES) < count);
}

static void draw_by_runs(Painter *painter, const Triangles *t, const Boxes *boxes, int lane, int triangle)
{
    Float4 x = {0}, y = {0};
    for (int i = 0; i < 4; i++)
        x[i] = (float)t->x[i % 3][lane] / SUBPIXELS, y[i] = (float)t->y[i % 3][lane] / SUBPIXELS;
    Float4 rise = FLOAT4_SHUFFLE(y, y, 1, 2, 0, 1) - y, slope = (FLOAT4_SHUFFLE(x, x, 1, 2, 0, 1) - x) / rise;
    Float4 reach = float4_absolute(slope) * (painter->sheet->samples > 1 ? 0.9F : 0.51F) + 0.4F;
    Float4 first = (Float4){0} + (float)boxes->left[lane], last = first + (float)boxes->width[lane] - 1;
    Run runs[64];
    int run_count = 0;
    for (int row = boxes->top[lane]; row < boxes->top[lane] + boxes->height[lane]; row++) {
        Float4 crossing = x + slope * ((float)row * BLOCK_HEIGHT + 0.5F - y);
        Float4 lefts =
            float4_select(rise > 0, float4_greatest((crossing - reach + 0.99F) / (float)BLOCK_WIDTH, first), first);
        Float4 rights = float4_select(rise < 0, float4_least((crossing + reach) / (float)BLOCK_WIDTH, last), last);
        int left = (int)greatest(greatest(lefts[0], lefts[1]), lefts[2]);
        int count = (int)least(least(rights[0], rights[1]), rights[2]) - left + 1;
        runs[run_count] = (Run){row, left, count};
        run_count += count > 0;
        if (run_count == COUNT_OF(runs) || row + 1 == boxes->top[lane] + boxes->height[lane]) {
            fragments_draw_runs(painter, triangle, runs, run_count);
            run_count = 0;
        }
    }
}

ALWAYS_INLINE void visit_boxes(Painter *painter, const Triangles *t, const Boxes *boxes, int first, int count)
{
    Whole visits =
        (LANE_NUMBERS + first) | (Whole)((Bits)boxes->left << VISIT_COLUMN_SHIFT | (Bits)boxes->top << VISIT_ROW_SHIFT);
    Whole blocks = boxes->width * boxes->height;
    Whole inverses = truncated(65536.0F / real_greatest(to_real(boxes->width), real(1.0F))) + 1;
    const Sheet *sheet = painter->sheet;
    Whole cells = (boxes->top * sheet->blocks_across + boxes->left) * sheet->samples;
    for (int lane = 0; lane < count; lane++) {
        __builtin_prefetch(sheet->cells + cells[lane]);
        __builtin_prefetch(sheet->cells + cells[lane] + sheet->blocks_across * sheet->samples);
        if (blocks[lane] <= MOST_UNTRIMMED_BLOCKS)
            visit_box(painter, visits[lane], boxes->width[lane], blocks[lane], inverses[lane]);
        else
            draw_by_runs(painter, t, boxes, lane, first + lane);
    }
}

void triangles_draw(Painter *painter)
{
    size_t total = painter->triangles.count / 3;
    memset(array_extend(&painter->triangles, 3 * LANES), 0, sizeof(uint32_t[3 * LANES]));
    for (size_t done = 0; done < total; done += LANES) {
        int first = (int)(done % GROUP);
        Triangles t;
        load(painter, painter->triangles.items + 3 * done, &t);
        Boxes boxes = boxes_of(painter, &t);
        Slopes slopes = slopes_of(&t);
        set_edges(painter, &t, first);
        set_depths(painter, &t, &slopes, first);
        for (Slot slot = SLOT_COLOR; slot <= SLOT_UV; slot++) {
            if (painter->used_slots & 1U << slot)
                set_slot(painter, &t, &slopes, first, slot);
        }
        visit_boxes(painter, &t, &boxes, first, (int)MIN(total - done, LANES));
        if (first + LANES == GROUP || done + LANES >= total)
            fragments_draw_visits(painter);
    }
}
