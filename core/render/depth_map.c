#include "render/depth_map.h"

/* A few steps of the driver's depth buffer, and of a float near 1. */
static const float DEPTH_DOUBT = 7e-7F;

/* A triangle larger than this is left to the driver, as floats could not place its edges. */
static const float LARGEST_SIDE = 8000;

static const uint32_t HIDDEN = 1U << 31, CLOCKWISE = 1U << 30; /* marks on a triangle's number */

typedef float LooseFloat4 __attribute__((vector_size(16), aligned(4), may_alias));

/* The map is read in blocks, which may reach into a border at its right and top. Nothing shows or is stored there. */
enum { BLOCK_COLUMNS = 4, BLOCK_ROWS = 2 };
static const float BORDER_DEPTH = -1e9F, EMPTY_DEPTH = 2;

void depth_map_reset(DepthMap *map, const SamplePattern *samples, Rect area)
{
    map->samples = *samples;
    map->area = area;
    map->stride = (size_t)area.width + BLOCK_COLUMNS;
    map->plane = map->stride * (size_t)(area.height + BLOCK_ROWS);
    float *depths = array_reserve(&map->depths, map->plane * (size_t)samples->count);
    for (int line = 0; line < (area.height + BLOCK_ROWS) * samples->count; line++, depths += map->stride) {
        float depth = line % (area.height + BLOCK_ROWS) < area.height ? EMPTY_DEPTH : BORDER_DEPTH;
#pragma omp simd
        for (int x = 0; x < area.width; x++)
            depths[x] = depth;
        *(LooseFloat4 *)(depths + area.width) = (Float4){0} + BORDER_DEPTH;
    }
}

/* The first column and row of the map that are in the box, then the last. */
ALWAYS_INLINE Int4 cells_in(const DepthMap *map, Float4 low, Float4 high)
{
    Float4 edges = FLOAT4_SHUFFLE(low, -high, 0, 1, 4, 5);
    edges = float4_greatest(edges, (Float4){0, 0, 1 - (float)map->area.width, 1 - (float)map->area.height});
    edges = float4_least(edges, (Float4){0} + 1e6F);
    Int4 whole = __builtin_convertvector(edges, Int4);
    whole -= __builtin_convertvector(whole, Float4) < edges;
    return (whole ^ (Int4){0, 0, -1, -1}) + (Int4){0, 0, 1, 1};
}

ALWAYS_INLINE float *depth_at(const DepthMap *map, int sample, int x, int y)
{
    return map->depths.items + (size_t)sample * map->plane + (size_t)y * map->stride + x;
}

ALWAYS_INLINE Float4 map_origin(const DepthMap *map)
{
    return (Float4){(float)map->area.x, (float)map->area.y};
}

/* Whether all in a box, counted from the map's corner, is known to be nearer than `nearest`. */
ALWAYS_INLINE bool is_covered(const DepthMap *map, Float4 low, Float4 high, float nearest)
{
    float reach = map->samples.count > 1 ? 0.5F : 4 * SNAP_PIXELS;
    Int4 cells = cells_in(map, low - reach, high + reach);
    for (int sample = 0; sample < map->samples.count; sample++) {
        for (int y = cells[1]; y <= cells[3]; y += BLOCK_ROWS) {
            Int4 shows = {0};
            for (int x = cells[0]; x <= cells[2]; x += BLOCK_COLUMNS) {
                Int4 reaches = {0};
#pragma GCC unroll 4
                for (int row = 0; row < BLOCK_ROWS; row++)
                    reaches |=
                        *(LooseFloat4 *)depth_at(map, sample, x, y + row < cells[3] ? y + row : cells[3]) >= nearest;
                shows |= reaches & ((Int4){0, 1, 2, 3} <= cells[2] - x);
            }
            if (int4_any(shows))
                return false;
        }
    }
    return true;
}

bool depth_map_hides_box(const DepthMap *map, Float4 low, Float4 high)
{
    return is_covered(map, low - map_origin(map), high - map_origin(map),
                      low[2] - 2 * DEPTH_DOUBT - 0.05F * (high[2] - low[2]));
}

/* The three edge functions, positive inside, and then depth: at the first corner, and their changes from cell to cell. */
typedef struct {
    Float4 at, rightward, upward;
    float slack, doubt;
    bool can_hide;
} Planes;

/* The sign bit of the result is set where the triangle may show. */
ALWAYS_INLINE Int4 visit_block(float *depths, size_t stride, Float4 at, const Planes *planes)
{
    const Float4 columns = {0, 1, 2, 3};
    at += (Float4){planes->slack, planes->slack, planes->slack, -planes->doubt};
    Float4 a = at[0] + columns * planes->rightward[0], b = at[1] + columns * planes->rightward[1];
    Float4 c = at[2] + columns * planes->rightward[2], nearest = at[3] + columns * planes->rightward[3];
    float margin = planes->can_hide ? 2 * planes->slack : INFINITY;
    Int4 shows = {0};
#pragma GCC unroll 4
    for (int row = 0; row < BLOCK_ROWS; row++, depths += stride) {
        Float4 known = *(LooseFloat4 *)depths, farthest = nearest + 2 * planes->doubt;
        shows |= ~((Int4)a | (Int4)b | (Int4)c | (Int4)(known - nearest));
        Int4 stays = (Int4)(a - margin) | (Int4)(b - margin) | (Int4)(c - margin) | (Int4)(known - farthest);
        *(LooseFloat4 *)depths = float4_select(stays < 0, known, farthest);
        a += planes->upward[0], b += planes->upward[1], c += planes->upward[2], nearest += planes->upward[3];
    }
    return shows;
}

/* Leaves out the columns that the triangle misses in a row of blocks, where the planes at column 0 are `at`. */
ALWAYS_INLINE void narrow_to_triangle(Float4 at, const Planes *planes, int *first, int *last)
{
    Float4 most = at + float4_greatest(planes->upward * (BLOCK_ROWS - 1), (Float4){0}) + 2 * planes->slack;
    Float4 crossing = -most / planes->rightward;
    float left = (float)*first, right = (float)*last;
    for (int edge = 0; edge < 3; edge++) {
        left = planes->rightward[edge] > 0 ? greatest(crossing[edge] - 1, left) : left;
        right = planes->rightward[edge] < 0 ? least(crossing[edge] + 1, right) : right;
    }
    *first = (int)least(left, (float)*last + 1);
    *last = (int)greatest(right, -1);
}

ALWAYS_INLINE Int4 visit_sample(DepthMap *map, int sample, Float4 corner, Float4 low, Float4 high, const Planes *planes)
{
    Float4 offset = map->samples.offsets[sample];
    Int4 cells = cells_in(map, low - offset - SNAP_PIXELS, high - offset + SNAP_PIXELS), shows = {0};
    Float4 shift = offset - corner;
    for (int y = cells[1]; y <= cells[3]; y += BLOCK_ROWS) {
        Float4 row = planes->at + planes->upward * ((float)y + shift[1]);
        int first = cells[0], last = cells[2];
        if (last - first > 4 * BLOCK_COLUMNS)
            narrow_to_triangle(row + planes->rightward * shift[0], planes, &first, &last);
        for (int x = first; x <= last; x += BLOCK_COLUMNS)
            shows |= visit_block(depth_at(map, sample, x, y), map->stride,
                                 row + planes->rightward * ((float)x + shift[0]), planes);
    }
    return shows < 0;
}

/* Draws a triangle whose corners count from the map's own, and says whether any of it may show. */
ALWAYS_INLINE bool visit(DepthMap *map, Float4 a, Float4 b, Float4 c, bool is_far_side)
{
    Float4 low = float4_least(float4_least(a, b), c), high = float4_greatest(float4_greatest(a, b), c);
    Float4 ab = b - a, ac = c - a, size = high - low;
    float area = ab[0] * ac[1] - ac[0] * ab[1], slack = snap_slack(size[0] + size[1]);
    if (!(fabsf(area) > 1e-9F && size[0] + size[1] < LARGEST_SIDE))
        return true;
    if (is_far_side && fabsf(area) > 2 * slack && is_covered(map, low, high, low[2] - size[2] - 2 * DEPTH_DOUBT))
        return false;
    float sign = copysignf(1, area), reciprocal = 1 / area;
    Planes planes = {.slack = slack, .can_hide = low[2] > -1 + DEPTH_DOUBT};
    planes.at = (Float4){area * sign, 0, 0, a[2]};
    planes.rightward =
        (Float4){ab[1] - ac[1], ac[1], -ab[1], ab[2] * ac[1] - ac[2] * ab[1]} * (Float4){sign, sign, sign, reciprocal};
    planes.upward =
        (Float4){ac[0] - ab[0], -ac[0], ab[0], ac[2] * ab[0] - ab[2] * ac[0]} * (Float4){sign, sign, sign, reciprocal};
    planes.doubt = DEPTH_DOUBT + (size[2] + DEPTH_DOUBT) * 2 * slack * fabsf(reciprocal);
    Int4 shows = {0};
    for (int sample = 0; sample < map->samples.count; sample++)
        shows |= visit_sample(map, sample, a, low, high, &planes);
    return int4_any(shows);
}

/* Marks the clockwise triangles, and returns the mark of the winding that lies nearer on the whole. */
ALWAYS_INLINE uint32_t mark_sides(const Float4 *projected, const uint32_t *indices, uint32_t *triangles, size_t count)
{
    Float4 sums = {0}; /* of area and of area times depth: for both windings, and with the clockwise ones negative */
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = indices + 3 * (size_t)triangles[i];
        Float4 a = projected[corners[0]], ab = projected[corners[1]] - a, ac = projected[corners[2]] - a;
        float area = ab[0] * ac[1] - ac[0] * ab[1], depth = a[2] - (*projected)[2];
        sums += (Float4){fabsf(area), fabsf(area) * depth, area, area * depth};
        triangles[i] |= area < 0 ? CLOCKWISE : 0;
    }
    return (sums[1] + sums[3]) * (sums[0] - sums[2]) > (sums[1] - sums[3]) * (sums[0] + sums[2]) ? CLOCKWISE : 0;
}

FOR_EACH_PROCESSOR static size_t filter(DepthMap *shared, const Float4 *projected, const uint32_t *indices,
                                        uint32_t *triangles, size_t count, bool has_both_sides)
{
    DepthMap map = *shared; /* a copy, which storing depths cannot be taken to change */
    Float4 origin = map_origin(&map);
    uint32_t side = has_both_sides ? mark_sides(projected, indices, triangles, count) : 0;
    for (int pass = 0; pass <= has_both_sides; pass++, side ^= CLOCKWISE) {
        for (size_t i = 0; i < count; i++) {
            if ((triangles[i] & CLOCKWISE) != side)
                continue;
            const uint32_t *corners = indices + 3 * (size_t)(triangles[i] & ~CLOCKWISE);
            triangles[i] |= visit(&map, projected[corners[0]] - origin, projected[corners[1]] - origin,
                                  projected[corners[2]] - origin, pass > 0)
                                ? 0
                                : HIDDEN;
        }
    }
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t marked = triangles[i];
        triangles[shown] = marked & ~(HIDDEN | CLOCKWISE);
        shown += !(marked & HIDDEN);
    }
    return shown;
}

void depth_map_filter(DepthMap *map, Sieve *sieve, size_t first, const Mesh *mesh, bool has_both_sides)
{
    sieve->kept.count = first + filter(map, sieve->projected.items, mesh->indices, sieve->kept.items + first,
                                       sieve->kept.count - first, has_both_sides);
}
