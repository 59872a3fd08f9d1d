-- Vertex arrays: each way of laying them out and of drawing them.
-- frames: 1
local panels = require "support.panels"

local CORNERS = { -0.8, -0.8, 0.8, -0.7, 0.9, 0.6, 0, 0.9, -0.9, 0.4, 0, 0 }
local COLORS = { { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, { 255, 255, 0 }, { 0, 255, 255 }, { 255, 255, 255 } }

local function use_corners()
  glEnableClientState(GL_VERTEX_ARRAY)
  glEnableClientState(GL_COLOR_ARRAY)
  glVertexPointer(2, GL_FLOAT, 0, CORNERS)
  glColorPointer(3, GL_UNSIGNED_BYTE, 0, COLORS)
end

panels.show {
  function()
    use_corners()
    glDrawArrays(GL_POLYGON, 1, 4)
  end,
  function()
    use_corners()
    glShadeModel(GL_FLAT)
    glDrawElements(GL_TRIANGLE_FAN, 7, GL_UNSIGNED_BYTE, { 5, 0, 1, 2, 3, 4, 0 })
  end,
  function()
    use_corners()
    glBegin(GL_TRIANGLES)
    for _, element in ipairs { 0, 2, 4 } do glArrayElement(element) end
    glEnd()
    glDisableClientState(GL_COLOR_ARRAY)
    glColor3f(1, 0.5, 0)
    glDrawRangeElements(GL_LINES, 1, 5, 4, GL_UNSIGNED_INT, { 1, 3, 3, 5 })
  end,
  function()
    use_corners()
    glVertexPointer(2, GL_FLOAT, 16, CORNERS)
    glColorPointer(3, GL_UNSIGNED_BYTE, 6, COLORS)
    glDrawArrays(GL_TRIANGLES, 0, 3)
  end,
  function()
    panels.stage()
    panels.checks(4)
    glInterleavedArrays(GL_T2F_N3F_V3F, 0, {
      { 0, 0, -0.6, 0, 0.8, -1, -1, 0 }, { 1, 0, 0.6, 0, 0.8, 1, -1, 0 },
      { 1, 1, 0, 1, 0, 1, 1, 0 }, { 0, 1, 0, 0, 1, -1, 1, 0 },
    })
    glDrawArrays(GL_QUADS, 0, 4)
  end,
  function()
    local vertex = "BBBBff"
    glInterleavedArrays(GL_C4UB_V2F, 0,
      vertex:rep(3):pack(255, 0, 0, 255, -0.9, -0.9, 0, 255, 0, 255, 0.9, -0.9, 0, 0, 255, 255, 0, 0.9))
    glDrawArrays(GL_TRIANGLES, 0, 3)
  end,
  function()
    use_corners()
    local list = glGenLists(1)
    glNewList(list, GL_COMPILE)
    glMultiDrawArrays(GL_TRIANGLES, { 0, 3 }, { 3, 3 }, 2)
    glEndList()
    glVertexPointer(2, GL_SHORT, 0, { 0, 0 })
    glCallList(list)
  end,
  function()
    use_corners()
    glEnableClientState(GL_EDGE_FLAG_ARRAY)
    glEdgeFlagPointer(0, { 1, 0, 1, 0, 1, 1 })
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)
    glDrawArrays(GL_POLYGON, 0, 5)
  end,
}
