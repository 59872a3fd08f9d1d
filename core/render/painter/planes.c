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
    set_plane(&painter->planes[SLOT_PLACE][3], first, &figures->slopes, inverse_ws[0], inverse_ws[1], inverse_ws[2]);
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
    const Defines *defines = &painter->batch->defines;
    if (!defines->TWO_SIDED || defines_light_pixels(defines) || !slot_is_color(painter, slot))
        return own;
    Quad back = quad_load(figures->corners[corner], slot + SLOT_BACK_COLOR - SLOT_COLOR);
    return (Quad){real_where(figures->is_back, back.x, own.x), real_where(figures->is_back, back.y, own.y),
                  real_where(figures->is_back, back.z, own.z), real_where(figures->is_back, back.w, own.w)};
}

/* A plane holds the value over w, unless it is flat. */
ALWAYS_INLINE void set_slot(Painter *painter, const Figures *figures, int first, Slot slot)
{
    Plane *planes = painter->planes[slot];
    Quad c = slot_at(painter, figures, 2, slot);
    if (slot_is_flat(painter, slot)) {
        set_constant(&planes[0], first, c.x), set_constant(&planes[1], first, c.y);
        set_constant(&planes[2], first, c.z), set_constant(&planes[3], first, c.w);
        return;
    }
    Quad a = slot_at(painter, figures, 0, slot), b = slot_at(painter, figures, 1, slot);
    Real u = figures->inverse_ws[0], v = figures->inverse_ws[1], w = figures->inverse_ws[2];
    set_plane(&planes[0], first, &figures->slopes, a.x * u, b.x * v, c.x * w);
    set_plane(&planes[1], first, &figures->slopes, a.y * u, b.y * v, c.y * w);
    set_plane(&planes[2], first, &figures->slopes, a.z * u, b.z * v, c.z * w);
    set_plane(&planes[3], first, &figures->slopes, a.w * u, b.w * v, c.w * w);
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
