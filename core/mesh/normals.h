/* Makes the normals that a mesh was given none of. */
#pragma once

#include "mesh/builder.h"

/* Smooth where triangles that share a vertex meet at a gentle angle, sharp elsewhere; it adds vertices for that. */
void mesh_builder_make_normals(MeshBuilder *builder);
