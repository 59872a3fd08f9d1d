/* The figures that cover the pixels which OpenGL gives to triangles, lines and points. The rounding is llvmpipe's, step
 * for step, so that the same primitive wins where two are equally deep. */
#include "render/painter/figures.h"

#include <GL/gl.h>

/* Takes up one of the three corners that give values, from every `stride` of the indices. Returns its place. */
ALWAYS_INLINE Quad take_corner(const Painter *painter, const uint32_t *indices, int stride, int number,
                               Figures *figures)
{
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++)
        figures->corners[number][lane] = painter->corners.items[indices[stride * lane]].slots;
    Quad place = quad_load(figures->corners[number], SLOT_PLACE);
    figures->depths[number] = place.z;
    figures->inverse_ws[number] = place.w;
    return place;
}

ALWAYS_INLINE Whole subpixels(Real pixels)
{
    return rounded(real_clamped(pixels, -3e4F, 3e4F) * (float)SUBPIXELS);
}

void outline_triangles(const Painter *painter, const uint32_t *indices, Figures *figures)
{
    Quad p[3];
    Whole *x = figures->x, *y = figures->y;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        p[i] = take_corner(painter, indices + i, 3, i, figures);
        x[i] = subpixels(p[i].x - 0.5F), y[i] = subpixels(p[i].y - 0.5F);
    }
    x[3] = x[2], y[3] = y[2];
    Truth is_clockwise = (Whole)products(y[1] - y[0], x[2] - x[0], x[0] - x[1], y[2] - y[0], whole(0)) < 0;
    figures->is_back = painter->batch->setup.pipeline.front_face == GL_CCW ? is_clockwise : ~is_clockwise;
    SWAP_WHERE(is_clockwise, x[0], x[1]);
    SWAP_WHERE(is_clockwise, y[0], y[1]);
    SWAP_WHERE(is_clockwise, p[0].x, p[1].x);
    SWAP_WHERE(is_clockwise, p[0].y, p[1].y);
    Real x01 = p[0].x - p[1].x, y01 = p[0].y - p[1].y, x20 = p[2].x - p[0].x, y20 = p[2].y - p[0].y;
    Real inverse = 1 / (x01 * y20 - y01 * x20);
    figures->slopes =
        (Slopes){p[0].x, p[0].y, x01 * inverse, y01 * inverse, x20 * inverse, y20 * inverse, real(1.0F), is_clockwise};
}

/* The figure that reaches some way to each side of the line between two places. The first side is the right hand's. */
ALWAYS_INLINE void set_sides(Figures *figures, const Whole x[2], const Whole y[2], Whole aside_x, Whole aside_y)
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int end = i == 1 || i == 2;
        figures->x[i] = x[end] + (i < 2 ? aside_x : -aside_x);
        figures->y[i] = y[end] + (i < 2 ? aside_y : -aside_y);
    }
    figures->is_back = whole(0);
}

/* Along its longer axis, a line has the pixels whose diamonds it leaves. So an end that has reached a pixel's centre,
 * but is still in its diamond, goes back to before that pixel. This is how far. */
ALWAYS_INLINE Real pullback_of(Quad end, Truth is_steep, Real direction)
{
    Real along = end.x - real_floor(end.x) - 0.5F, aside = end.y - real_floor(end.y) - 0.5F;
    SWAP_WHERE(is_steep, along, aside);
    along *= direction;
    return real_where((along == 0) | ((along > 0) & (along + real_absolute(aside) < 0.5F)), along + 0.5F, real(0.0F));
}

/* Wide along the shorter axis only, and by a whole number of pixels. */
ALWAYS_INLINE void set_stepped_sides(Figures *figures, const Quad ends[2], Truth is_steep, Real longer, float width)
{
    Real dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y, none = real(0.0F);
    Real direction = real_where(longer < 0, real(-1.0F), real(1.0F)), reach = direction * (roundf(width) / 2);
    Whole x[2], y[2];
    for (int i = 0; i < 2; i++) {
        Real share = pullback_of(ends[i], is_steep, direction) / real_absolute(longer);
        x[i] = subpixels(ends[i].x - share * dx - 0.5F), y[i] = subpixels(ends[i].y - share * dy - 0.5F);
    }
    set_sides(figures, x, y, subpixels(real_where(is_steep, -reach, none)),
              subpixels(real_where(is_steep, none, reach)));
}

/* A rectangle, with a margin all round. It moves the ends out by that. */
ALWAYS_INLINE void set_square_sides(Figures *figures, Quad ends[2], float width, float margin)
{
    Real dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y;
    figures->length = real_root(dx * dx + dy * dy);
    figures->way_x = dx / figures->length, figures->way_y = dy / figures->length;
    figures->middle_x = ends[0].x + dx / 2, figures->middle_y = ends[0].y + dy / 2;
    Whole x[2], y[2];
    for (int i = 0; i < 2; i++) {
        ends[i].x += figures->way_x * (i ? margin : -margin), ends[i].y += figures->way_y * (i ? margin : -margin);
        x[i] = subpixels(ends[i].x - 0.5F), y[i] = subpixels(ends[i].y - 0.5F);
    }
    set_sides(figures, x, y, subpixels(-figures->way_y * (width / 2 + margin)),
              subpixels(figures->way_x * (width / 2 + margin)));
}

void outline_lines(const Painter *painter, const uint32_t *indices, Figures *figures)
{
    Quad ends[2] = {take_corner(painter, indices, 2, 0, figures), take_corner(painter, indices + 1, 2, 1, figures)};
    take_corner(painter, indices + 1, 2, 2, figures);
    float width = painter->line_pixels;
    bool is_square = painter->sheet->samples > 1 || painter->has_smooth_lines;
    if (is_square)
        set_square_sides(figures, ends, width, painter->has_smooth_lines ? 0.5F : 0);
    Real dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y, none = real(0.0F);
    Real scale = 1 / (dx * dx + dy * dy);
    if (!is_square) { /* values change along the longer axis only */
        Truth is_steep = real_absolute(dx) < real_absolute(dy);
        Real longer = real_where(is_steep, dy, dx), slant = real_where(is_steep, dx, dy) / longer;
        set_stepped_sides(figures, ends, is_steep, longer, width);
        longer *= 1 + slant * slant;
        dx = real_where(is_steep, none, longer), dy = real_where(is_steep, longer, none);
    }
    figures->slopes = (Slopes){.x = ends[0].x, .y = ends[0].y, .x_to_third = dy, .y_to_third = -dx, .scale = scale};
}

void outline_points(const Painter *painter, const uint32_t *indices, Figures *figures)
{
    Quad middle;
    for (int i = 0; i < 3; i++)
        middle = take_corner(painter, indices, 1, i, figures);
    Whole x = subpixels(middle.x - 0.5F), y = subpixels(middle.y - 0.5F);
    Whole reach = subpixels(real(setup_point_pixels(&painter->batch->setup) / 2));
    set_sides(figures, (Whole[]){x - reach, x + reach}, (Whole[]){y, y}, whole(0), reach);
    figures->slopes = (Slopes){.x = middle.x, .y = middle.y};
    figures->middle_x = middle.x, figures->middle_y = middle.y;
    figures->way_x = (float)SUBPIXELS / to_real(reach);
    figures->way_y = figures->length = real(0.0F);
}
