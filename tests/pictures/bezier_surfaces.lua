-- Surfaces in each mode, with automatic and mapped normals, colours, textures and weights.
local patch = require "support.patch"
local sheet = require "support.sheet"

local function mesh(mode)
  glEvalMesh2(mode or GL_FILL, 0, 8, 0, 6)
end

local function with_map(target, size, points)
  glMap2f(target, 0, 1, size, 2, 0, 1, 2 * size, 2, points)
  glEnable(target)
end

sheet.solid(sheet.each({ GL_FILL, GL_LINE, GL_POINT }, mesh, {
  function() glShadeModel(GL_FLAT) mesh() end,
  function() glDisable(GL_AUTO_NORMAL) glNormal3f(0, 1, 0) mesh() end,
  function() glDisable(GL_AUTO_NORMAL) with_map(GL_MAP2_NORMAL, 3, patch.NORMALS) mesh() end,
  function() glEnable(GL_COLOR_MATERIAL) with_map(GL_MAP2_COLOR_4, 4, patch.COLORS) mesh() end,
  function() sheet.texture() with_map(GL_MAP2_TEXTURE_COORD_2, 2, patch.UVS) mesh() end,
  function() glMap2d(GL_MAP2_VERTEX_4, 0, 1, 20, 5, 0, 1, 4, 5, patch.hill(5, 3)) glEnable(GL_MAP2_VERTEX_4) mesh() end,
  function() glMap2f(GL_MAP2_VERTEX_3, 1, 0, 12, 4, 0, 1, 3, 3, patch.hill(4)) mesh() end,
  function() glEnable(GL_CULL_FACE) glCullFace(GL_FRONT) glMapGrid2d(8, 1, 0.2, 6, 0, 1) mesh() end,
  function()
    glBegin(GL_TRIANGLES)
    glEvalCoord2f(0, 0)
    glEvalPoint2(8, 3)
    glEvalCoord2fv { 0.4, 0.9 }
    glEnd()
  end,
}), function()
  sheet.light()
  glPointSize(3)
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 12, 4, 0, 1, 3, 4, patch.hill(4))
  glEnable(GL_MAP2_VERTEX_3)
  glEnable(GL_AUTO_NORMAL)
  glMapGrid2f(8, 0, 1, 6, 0, 1)
end)
