/* Cuts a flat polygon into triangles. Unlike OpenGL's, it may be concave. */
#pragma once

#include "base/error.h"
#include "mesh/builder.h"

enum { POLYGON_MAX_CONCAVE_CORNERS = 10000 };

/* As mesh_builder_join with JOIN_POLYGON. If the outline crosses itself, some triangles will overlap. */
bool mesh_builder_fill_polygon(MeshBuilder *builder, const uint32_t *corners, size_t count, Error *error);
