/* How depth, colour and the rest change over the screen, for a vector of figures at once. */
#include "render/painter/figures.h"

ALWAYS_INLINE void set_plane(Plane *plane, int first, const Slopes *slopes, Real a, Real b, Real c)
{
    SWAP_WHERE(slopes->swaps, a, b);
    Real rightward = ((a - b) * slopes->y_to_third - (c - a) * slopes->y_from_second) * slopes->scale;
    Real downward = ((c - a) * slopes->x_from_second - (a - b) * slopes->x_to_third) * slopes->scale;
    GROUP_LANES(Real, plane->rightward, first) = rightward;
    GROUP_LANES(Real, plane->downward, first) = downward;
    GROUP_LANES(Real, plane->origin, first) = a - (rightward * slopes->x + downward * slopes->y);
}

ALWAYS_INLINE void set_constant(Plane *plane, int first, Real value)
{
    GROUP_LANES(Real, plane->rightward, first) = GROUP_LANES(Real, plane->downward, first) = real(0.0F);
    GROUP_LANES(Real, plane->origin, first) = value;
}

ALWAYS_INLINE void set_depths(Painter *painter, const Figures *figures, int first)
{
    const Setup *setup = &painter->batch->setup;
    const Real *depths = figures->depths, *inverse_ws = figures->inverse_ws;
    Plane *depth = &painter->planes[SLOT_PLACE][2];
    set_plane(depth, first, &figures->slopes, depths[0], depths[1], depths[2]);
    if (!painter->rules.is_plain)
        set_plane(&painter->planes[SLOT_PLACE][3], first, &figures->slopes, inverse_ws[0], inverse_ws[1],
                  inverse_ws[2]);
    /* A sliver's plane can reach far past its corners. Kept near them, it stays behind whatever hides its draw's box. */
    Real low = real_least(real_least(depths[0], depths[1]), depths[2]);
    Real high = real_greatest(real_greatest(depths[0], depths[1]), depths[2]);
    bool is_bounded = setup->variant.primitive == PRIMITIVE_TRIANGLES && !setup->pipeline.offset_fill;
    GROUP_LANES(Real, painter->nearest_depths, first) =
        is_bounded ? real_greatest(low - 0.04F * (high - low) - 6e-7F, real(0.0F)) : real(0.0F);
    if (setup->pipeline.offset_fill && setup->variant.primitive == PRIMITIVE_TRIANGLES) {
        Real steepest = real_greatest(real_absolute(GROUP_LANES(Real, depth->rightward, first)),
                                      real_absolute(GROUP_LANES(Real, depth->downward, first)));
        GROUP_LANES(Real, depth->origin, first) +=
            steepest * setup->pipeline.offset_factor + setup->pipeline.offset_units * (2.0F / DEPTH_LEVELS);
    }
}

ALWAYS_INLINE Quad slot_at(const Painter *painter, const Figures *figures, int corner, Slot slot)
{
    Quad own = quad_load(figures->corners[corner], slot);
    if (!anywhere(figures->is_back) || !slot_is_color(painter, slot))
        return own;
    Quad back = quad_load(figures->corners[corner], slot + SLOT_BACK_COLOR - SLOT_COLOR);
    return (Quad){real_where(figures->is_back, back.x, own.x), real_where(figures->is_back, back.y, own.y),
                  real_where(figures->is_back, back.z, own.z), real_where(figures->is_back, back.w, own.w)};
}

ALWAYS_INLINE void flatten(Plane *plane, int first, Truth is_flat, Real value)
{
    Real *rightward = &GROUP_LANES(Real, plane->rightward, first),
         *downward = &GROUP_LANES(Real, plane->downward, first);
    Real *origin = &GROUP_LANES(Real, plane->origin, first);
    *rightward = real_where(is_flat, real(0.0F), *rightward);
    *downward = real_where(is_flat, real(0.0F), *downward);
    *origin = real_where(is_flat, value, *origin);
}

ALWAYS_INLINE Truth are_equal(Quad a, Quad b)
{
    return (a.x == b.x) & (a.y == b.y) & (a.z == b.z) & (a.w == b.w);
}

/* A plane holds the value over w, unless it is flat. A colour is also flat where its corners agree, as on a face under
 * a distant light. */
ALWAYS_INLINE void set_slot(Painter *painter, const Figures *figures, int first, Slot slot)
{
    Plane *planes = painter->planes[slot];
    Quad a = slot_at(painter, figures, 0, slot), b = slot_at(painter, figures, 1, slot),
         c = slot_at(painter, figures, 2, slot);
    Truth is_flat = slot_is_flat(painter, slot) ? whole(-1)
                    : slot == SLOT_COLOR        ? are_equal(a, c) & are_equal(b, c)
                                                : whole(0);
    Real u = figures->inverse_ws[0], v = figures->inverse_ws[1], w = figures->inverse_ws[2];
    set_plane(&planes[0], first, &figures->slopes, a.x * u, b.x * v, c.x * w);
    set_plane(&planes[1], first, &figures->slopes, a.y * u, b.y * v, c.y * w);
    set_plane(&planes[2], first, &figures->slopes, a.z * u, b.z * v, c.z * w);
    set_plane(&planes[3], first, &figures->slopes, a.w * u, b.w * v, c.w * w);
    if (slot == SLOT_COLOR) {
        set_plane(&painter->color_divisors, first, &figures->slopes, u, v, w);
        flatten(&painter->color_divisors, first, is_flat, real(1.0F));
    }
    if (anywhere(is_flat)) {
        flatten(&planes[0], first, is_flat, c.x), flatten(&planes[1], first, is_flat, c.y);
        flatten(&planes[2], first, is_flat, c.z), flatten(&planes[3], first, is_flat, c.w);
    }
}

/* How far along and across a figure a pixel is from its middle, and then its length. These are not divided by w. */
static void set_own_places(Painter *painter, const Figures *figures, int first)
{
    Plane *planes = painter->planes[SLOT_EYE];
    float origin = planes_origin(painter->sheet->samples);
    Real x = figures->middle_x - origin, y = figures->middle_y - origin;
    for (int i = 0; i < 2; i++) {
        Real rightward = i ? -figures->way_y : figures->way_x, downward = i ? figures->way_x : figures->way_y;
        GROUP_LANES(Real, planes[i].rightward, first) = rightward;
        GROUP_LANES(Real, planes[i].downward, first) = downward;
        GROUP_LANES(Real, planes[i].origin, first) = -(rightward * x + downward * y);
    }
    set_constant(&planes[2], first, figures->length);
}

void planes_set(Painter *painter, const Figures *figures, int first)
{
    set_depths(painter, figures, first);
    for (unsigned slots = painter->used_slots; slots; slots &= slots - 1)
        set_slot(painter, figures, first, (Slot)__builtin_ctz(slots));
    if (painter->batch->defines.ROUND_POINTS || painter->has_smooth_lines)
        set_own_places(painter, figures, first);
}
