-- Curves by coordinates, grid points and meshes, with colours, weights, strides, other domains and display lists.
local patch = require "support.patch"
local sheet = require "support.sheet"

local function mesh(mode)
  glMapGrid1f(24, 0, 1)
  glEvalMesh1(mode, 0, 24)
end

sheet.flat({
  function() mesh(GL_LINE) end,
  function() mesh(GL_POINT) end,
  function()
    glMap1d(GL_MAP1_VERTEX_3, 5, 2, 6, 2, patch.CURVE)
    glBegin(GL_LINE_STRIP)
    for i = 0, 10 do glEvalCoord1dv { 2 + i * 0.4 } end
    glEnd()
  end,
  function()
    glMap1f(GL_MAP1_COLOR_4, 0, 1, 4, 4, patch.COLORS)
    glEnable(GL_MAP1_COLOR_4)
    mesh(GL_LINE)
  end,
  function() -- four coordinates win over three
    glMap1f(GL_MAP1_VERTEX_4, 0, 1, 4, 3, { 1, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0, 1 })
    glEnable(GL_MAP1_VERTEX_4)
    glMapGrid1d(16, 0, 1)
    glBegin(GL_POLYGON)
    for i = 0, 16 do glEvalPoint1(i) end
    glEnd()
  end,
  function() -- a list keeps the points as they were, and takes the grid as it is
    local points, list = { -1, -1, 0, 0, 2, 0, 1, -1, 0 }, glGenLists(1)
    glNewList(list, GL_COMPILE)
    glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 3, points)
    glEvalMesh1(GL_LINE, 1, 6)
    glEndList()
    points[5] = 0
    glMapGrid1f(6, 0, 1)
    glCallList(list)
  end,
}, function()
  glLineWidth(3)
  glPointSize(5)
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 4, patch.CURVE)
  glEnable(GL_MAP1_VERTEX_3)
end)
