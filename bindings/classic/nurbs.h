/* A NURBS object, which nurbs.c fills and nurbs_output.c empties. */
#pragma once

#include "classic/glu.h"
#include "mesh/nurbs.h"

typedef struct {
    Nurbs *shape; /* apart, as Lua does not align a userdata for matrices */
    Enum mode;    /* GLU_NURBS_RENDERER or GLU_NURBS_TESSELLATOR */
} NurbsObject;

/* Draws the pieces so far, or calls back with them, and forgets them. The object is argument 1. */
void nurbs_finish(lua_State *L, NurbsObject *object);

void nurbs_set_view(Nurbs *shape, const double modelview[16], const double projection[16], const double viewport[4]);
