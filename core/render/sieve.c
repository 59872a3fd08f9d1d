/* The two loops here are written for the compiler to vectorise, once for each instruction set. */
#include "render/sieve.h"

#include <math.h>

#if defined(__x86_64__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

enum { LANES = 8, CHUNK = 256 };

/* Drivers round positions to 1/256 of a pixel, so by half of that at most. The rest is for our own rounding. */
static const float SNAP = 1.0F / 400;

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float greatest(float a, float b)
{
    return a > b ? a : b;
}

static inline __attribute__((always_inline)) void project(const Placement *placement, float *restrict xs,
                                                          float *restrict ys)
{
    const Vertex *vertices = placement->mesh->vertices;
    const vec4 *m = placement->clip_from_model;
    Float4 half = placement->lens->half_size, center = placement->lens->center - 0.5F, scale = placement->scale;
    uint32_t count = placement->mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        Float4 clip = matrix_apply(m, FLOAT4(vertices[i].position) * scale);
        Float4 window = clip * (clip[3] > 0 ? 1 / clip[3] : NAN) * half + center;
        xs[i] = window[0];
        ys[i] = window[1];
    }
}

typedef struct {
    float left, right, bottom, top; /* the outermost pixel centres */
    float dropped_winding;
    float grid_slack; /* widens triangles when samples may be anywhere in a pixel */
    float small_side; /* how many pixel centres apart the sides of a box may be for each centre to be tried */
} Limits;

/* Whether a point can be inside, given the three edge functions there, which have one sign inside. */
static inline bool may_cover(float a, float b, float c, float slack)
{
    return (least(least(a, b), c) >= -slack) | (greatest(greatest(a, b), c) <= slack);
}

static inline __attribute__((always_inline)) bool is_kept(float ax, float ay, float bx, float by, float cx, float cy,
                                                          Limits limits)
{
    bool is_behind = isnan(ax) & isnan(bx) & isnan(cx);
    float left = least(least(ax, bx), cx), right = greatest(greatest(ax, bx), cx);
    float bottom = least(least(ay, by), cy), top = greatest(greatest(ay, by), cy);
    float size = right - left + top - bottom, slack = size * (2 * SNAP + 1e-6F * size) + 4 * SNAP * SNAP;
    float x0 = ceilf(left - limits.grid_slack), x1 = floorf(right + limits.grid_slack);
    float y0 = ceilf(bottom - limits.grid_slack), y1 = floorf(top + limits.grid_slack);
    bool has_centre =
        (greatest(x0, limits.left) <= least(x1, limits.right)) & (greatest(y0, limits.bottom) <= least(y1, limits.top));

    ax -= x0, bx -= x0, cx -= x0, ay -= y0, by -= y0, cy -= y0;
    float area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    float a = bx * cy - cx * by, b = cx * ay - ax * cy, c = ax * by - bx * ay;
    float a_right = a + by - cy, b_right = b + cy - ay, c_right = c + ay - by;
    float a_up = cx - bx, b_up = ax - cx, c_up = bx - ax;
    bool covers = may_cover(a, b, c, slack) | may_cover(a_right, b_right, c_right, slack) |
                  may_cover(a + a_up, b + b_up, c + c_up, slack) |
                  may_cover(a_right + a_up, b_right + b_up, c_right + c_up, slack);
    bool is_large = greatest(x1 - x0, y1 - y0) > limits.small_side;

    bool is_known = fabsf(area) < 1e30F;
    return (!is_known & !is_behind) |
           (is_known & has_centre & (area * limits.dropped_winding <= slack) & (is_large | covers));
}

static Limits limits_for(const Lens *lens, SieveRules rules)
{
    Float4 reach = lens->half_size + (rules.drops_off_screen ? 1 : INFINITY), low = lens->center - reach,
           high = lens->center + reach;
    return (Limits){low[0],
                    high[0],
                    low[1],
                    high[1],
                    (float)rules.dropped_winding,
                    rules.drops_unsampled ? SNAP : 1,
                    rules.drops_unsampled ? 1 : -1};
}

FOR_EACH_PROCESSOR static size_t sift(const Placement *placement, Limits limits, float *restrict xs, float *restrict ys,
                                      uint32_t *restrict kept)
{
    project(placement, xs, ys);
    const uint32_t *corners = placement->mesh->indices;
    uint32_t total = placement->mesh->index_count / 3;
    size_t kept_count = 0;
    for (uint32_t first = 0; first < total; first += CHUNK) {
        uint32_t count = total - first < CHUNK ? total - first : CHUNK, padded = (count + LANES - 1) / LANES * LANES;
        float at[6][CHUNK];
        int verdicts[CHUNK];
        for (uint32_t i = 0; i < padded; i++) {
            const uint32_t *triangle = corners + 3 * (size_t)(first + (i < count ? i : 0));
            for (size_t corner = 0; corner < 3; corner++) {
                at[2 * corner][i] = xs[triangle[corner]];
                at[2 * corner + 1][i] = ys[triangle[corner]];
            }
        }
#pragma omp simd
        for (uint32_t i = 0; i < padded; i++)
            verdicts[i] = is_kept(at[0][i], at[1][i], at[2][i], at[3][i], at[4][i], at[5][i], limits);
        for (uint32_t i = 0; i < count; i++) {
            kept[kept_count] = first + i;
            kept_count += (size_t)verdicts[i];
        }
    }
    return kept_count;
}

void sieve_run(Sieve *sieve, const Placement *placement, SieveRules rules)
{
    array_reserve(&sieve->x, placement->mesh->vertex_count);
    array_reserve(&sieve->y, placement->mesh->vertex_count);
    array_reserve(&sieve->kept, placement->mesh->index_count / 3 + 1);
    sieve->kept.count =
        sift(placement, limits_for(placement->lens, rules), sieve->x.items, sieve->y.items, sieve->kept.items);
}

void sieve_free(Sieve *sieve)
{
    array_free(&sieve->x);
    array_free(&sieve->y);
    array_free(&sieve->kept);
}
