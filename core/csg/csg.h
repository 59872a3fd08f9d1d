/* Constructive solid geometry. Each solid's faces are clipped against the other solids' BSP trees, and the pieces
 * that bound the result are kept. Trees are only ever built from whole solids, so errors do not pile up. */
#pragma once

#include "mesh/mesh.h"

#include <stddef.h>

typedef enum { CSG_SOLID, CSG_UNION, CSG_INTERSECTION, CSG_DIFFERENCE } CsgKind;

/* An expression is a list of these, in which an operation comes before its two operands. */
typedef struct {
    mat4 matrix;
    const Mesh *mesh; /* a solid's closed surface; a flat one encloses nothing, but can be cut */
    Mesh *result;     /* set for a solid: what the result has of its surface, under `matrix`; NULL if nothing */
    CsgKind kind;
} CsgTerm;

/* `steps_left` is used up at about one for each corner that is tested against a plane. False if it runs out, or the
 * pieces grow too many. The caller releases the results. */
bool csg_evaluate(CsgTerm *terms, size_t count, int64_t *steps_left);
