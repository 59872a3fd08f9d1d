/* The stencil test and what follows from it. Each sample's stencil is the top byte of its depth. */
#include "render/painter/work.h"

#include <GL/gl.h>

static Whole changed_by(Enum action, Whole values, int reference)
{
    switch (action) {
    case GL_ZERO:
        return whole(0);
    case GL_REPLACE:
        return whole(reference);
    case GL_INCR:
        return whole_least(values + 1, whole(255));
    case GL_DECR:
        return whole_greatest(values - 1, whole(0));
    case GL_INCR_WRAP:
        return values + 1;
    case GL_DECR_WRAP:
        return values - 1;
    case GL_INVERT:
        return ~values;
    default:
        return values;
    }
}

Truth stencil_apply(const Stencil *stencil, Cell *cell, Truth covers, Truth passes_depth)
{
    int reference = stencil->reference < 0 ? 0 : stencil->reference > 255 ? 255 : stencil->reference;
    int32_t compared = (int32_t)(stencil->compared_bits & 255);
    Whole values = (Whole)((Bits)cell->depths >> DEPTH_BITS);
    Truth passes = comparison_holds(comparison_of(stencil->function), (reference & compared) - (values & compared));
    Whole changed = whole_where(passes,
                                whole_where(passes_depth, changed_by(stencil->on_pass, values, reference),
                                            changed_by(stencil->on_depth_fail, values, reference)),
                                changed_by(stencil->on_fail, values, reference));
    cell->depths ^= (Whole)(((Bits)((values ^ changed) & covers) & stencil->written_bits) << DEPTH_BITS);
    return covers & passes;
}
