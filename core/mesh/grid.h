/* Makes a smooth surface of a grid of points. */
#pragma once

#include "mesh/builder.h"

/* The builder holds `columns` + 1 vertices for each of `rows` + 1 rows. This joins them and gives them normals, which
 * carry on across a seam where the grid meets itself. */
void mesh_builder_join_grid(MeshBuilder *builder, int columns, int rows);
