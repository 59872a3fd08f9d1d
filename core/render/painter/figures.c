/* Works out the edges of a vector of figures at once, and finds the blocks that each may touch. */
#include "render/painter/figures.h"

#include <GL/gl.h>
#include <sys/param.h>

/* A box of more blocks than this is worth cutting down to the figure, row by row. */
enum { MOST_UNTRIMMED_BLOCKS = 32, LONGEST_VISITED_RUN = 3 };

/* In blocks, and empty if a figure is dropped. */
typedef struct {
    Whole left, top, width, height;
} Boxes;

/* A sample exactly on an edge belongs to the figure that lies to the right of it, or else above it. */
ALWAYS_INLINE void set_edge(Edge *edge, const Figures *figures, int from, int to, int first, int samples)
{
    Whole x = figures->x[from], y = figures->y[from], rightward = figures->y[to] - y, downward = x - figures->x[to];
    Whole bias = ~((rightward > 0) | ((rightward == 0) & (downward < 0)));
    GROUP_LANES(Whole, edge->rightward, first) = rightward;
    GROUP_LANES(Whole, edge->downward, first) = downward;
    if (samples == 1)
        GROUP_LANES(Bits, edge->origin[0], first) = products(rightward, -x, downward, -y, bias);
    for (int n = 0; samples > 1 && n < SHEET_MOST_SAMPLES; n++)
        GROUP_LANES(Bits, edge->origin[n], first) =
            products(rightward, SAMPLE_OFFSETS[n][0] - x, downward, SAMPLE_OFFSETS[n][1] - y, bias);
}

ALWAYS_INLINE void set_edges(Painter *painter, const Figures *figures, int first)
{
    int samples = painter->sheet->samples;
    set_edge(&painter->edges[0], figures, 0, 1, first, samples);
    set_edge(&painter->edges[1], figures, 1, 2, first, samples);
    set_edge(&painter->edges[2], figures, 3, 0, first, samples);
    if (painter->rules.has_four_edges)
        set_edge(&painter->edges[3], figures, 2, 3, first, samples);
}

/* The first of the pixels from `low` up to `end` that may have a sample between four places, and the last. */
ALWAYS_INLINE void span_of(const Whole at[4], int reach, int low, int end, Whole *first, Whole *last)
{
    Whole start = whole_least(whole_least(at[0], at[1]), whole_least(at[2], at[3])) - reach + (SUBPIXELS - 1);
    Whole stop = whole_greatest(whole_greatest(at[0], at[1]), whole_greatest(at[2], at[3])) + reach;
    *first = whole_greatest(start >> SUBPIXEL_BITS, whole(low));
    *last = whole_least(stop >> SUBPIXEL_BITS, whole(end - 1));
}

ALWAYS_INLINE Boxes boxes_of(const Painter *painter, const Figures *figures)
{
    const Setup *setup = &painter->batch->setup;
    int reach = painter->sheet->samples > 1 ? SUBPIXELS * 3 / 8 : 0;
    Whole left, right, top, bottom;
    span_of(figures->x, reach, painter->bounds.left, painter->bounds.right, &left, &right);
    span_of(figures->y, reach, painter->bounds.top, painter->bounds.bottom, &top, &bottom);
    Truth is_kept = (left <= right) & (top <= bottom);
    if (setup->pipeline.cull && setup->variant.primitive == PRIMITIVE_TRIANGLES) {
        Enum face = setup->pipeline.cull_face;
        is_kept &= face == GL_BACK ? ~figures->is_back : face == GL_FRONT ? figures->is_back : whole(0);
    }
    left >>= BLOCK_WIDTH_BITS, top >>= 1;
    return (Boxes){left, top, ((right >> BLOCK_WIDTH_BITS) - left + 1) & is_kept, ((bottom >> 1) - top + 1) & is_kept};
}

/* Lists a box of blocks, given its first visit. `inverse` is 2^16 over its width, rounded up; or 0 for one row. */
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

static void draw_by_runs(Painter *painter, const Figures *figures, const Boxes *boxes, int lane, int figure)
{
    Float4 x = {0}, y = {0};
    for (int i = 0; i < 4; i++)
        x[i] = (float)figures->x[i][lane] / SUBPIXELS, y[i] = (float)figures->y[i][lane] / SUBPIXELS;
    Float4 rise = FLOAT4_SHUFFLE(y, y, 1, 2, 3, 0) - y, slope = (FLOAT4_SHUFFLE(x, x, 1, 2, 3, 0) - x) / rise;
    Float4 reach = float4_absolute(slope) * (painter->sheet->samples > 1 ? 0.9F : 0.51F) + 0.4F;
    Float4 first = (Float4){0} + (float)boxes->left[lane], last = first + (float)boxes->width[lane] - 1;
    Run runs[64];
    int run_count = 0;
    for (int row = boxes->top[lane]; row < boxes->top[lane] + boxes->height[lane]; row++) {
        Float4 crossing = x + slope * ((float)row * BLOCK_HEIGHT + 0.5F - y);
        Float4 lefts =
            float4_select(rise > 0, float4_greatest((crossing - reach + 0.99F) / (float)BLOCK_WIDTH, first), first);
        Float4 rights = float4_select(rise < 0, float4_least((crossing + reach) / (float)BLOCK_WIDTH, last), last);
        int left = (int)greatest(greatest(lefts[0], lefts[1]), greatest(lefts[2], lefts[3]));
        int count = (int)least(least(rights[0], rights[1]), least(rights[2], rights[3])) - left + 1;
        if (count > LONGEST_VISITED_RUN)
            runs[run_count++] = (Run){row, left, count};
        else
            visit_box(painter, figure | (left & VISIT_MOST_COLUMN) << VISIT_COLUMN_SHIFT | row << VISIT_ROW_SHIFT, 0,
                      MAX(count, 0), 0);
        if (run_count == COUNT_OF(runs) || (run_count > 0 && row + 1 == boxes->top[lane] + boxes->height[lane])) {
            fragments_draw_runs(painter, figure, runs, run_count);
            run_count = 0;
        }
    }
}

ALWAYS_INLINE void visit_boxes(Painter *painter, const Figures *figures, const Boxes *boxes, int first, int count)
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
            draw_by_runs(painter, figures, boxes, lane, first + lane);
    }
}

static void light_backs(Painter *painter, const uint32_t *corners, Truth is_back)
{
    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; is_back[lane] && i < 3; i++)
            corners_light_back(painter, corners[3 * lane + i]);
    }
}

void figures_draw(Painter *painter)
{
    Primitive shape = variant_shape(painter->batch->setup.variant);
    size_t total = painter->indices.count / shape;
    memset(array_extend(&painter->indices, 3 * LANES), 0, sizeof(uint32_t[3 * LANES]));
    for (size_t done = 0; done < total; done += LANES) {
        int first = (int)(done % GROUP), count = (int)MIN(total - done, LANES);
        Figures figures;
        (shape == PRIMITIVE_TRIANGLES ? outline_triangles
         : shape == PRIMITIVE_LINES   ? outline_lines
                                      : outline_points)(painter, painter->indices.items + shape * done, &figures);
        figures.slopes.x -= planes_origin(painter->sheet->samples);
        figures.slopes.y -= planes_origin(painter->sheet->samples);
        Boxes boxes = boxes_of(painter, &figures);
        figures.is_back &= (boxes.width > 0) & (LANE_NUMBERS < count) & whole(-(int)painter->has_two_colors);
        if (anywhere(figures.is_back))
            light_backs(painter, painter->indices.items + 3 * done, figures.is_back);
        set_edges(painter, &figures, first);
        planes_set(painter, &figures, first);
        visit_boxes(painter, &figures, &boxes, first, count);
        if (first + LANES == GROUP || done + LANES >= total)
            fragments_draw_visits(painter);
    }
}
