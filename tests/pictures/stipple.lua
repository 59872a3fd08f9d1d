-- Line and polygon stipple, and edge flags.
-- frames: 1
local panels = require "support.panels"

local function spiral(mode)
  glBegin(mode)
  for i = 1, 14 do
    glColor3f(1, i / 14, 0.3)
    glVertex2f(i / 13 * math.cos(i), i / 13 * math.sin(i))
  end
  glEnd()
end

local function dash(factor, pattern)
  glEnable(GL_LINE_STIPPLE)
  glLineStipple(factor, pattern)
end

local function fill_pattern()
  local bits = {}
  for i = 1, 128 do bits[i] = i * i // 7 % 256 | (i % 16 < 4 and 0xFF or 0) end
  glEnable(GL_POLYGON_STIPPLE)
  glPolygonStipple(bits)
end

panels.show {
  function() dash(1, 0x00FF); spiral(GL_LINE_STRIP) end,
  function() dash(2, 0x1C47); glLineWidth(4); spiral(GL_LINES) end,
  function() dash(3, 0xAAAA); glShadeModel(GL_FLAT); spiral(GL_LINE_LOOP) end,
  function()
    dash(1, 0x0F0F)
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)
    glRotatef(10, 0, 0, 1)
    glRectf(-0.7, -0.6, 0.7, 0.6)
  end,
  function() fill_pattern(); panels.triangle() end,
  function()
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE)
    fill_pattern()
    panels.stage()
    glutSolidCube(1.5)
  end,
  function()
    dash(1, 0x3F3F)
    panels.stage()
    glDisable(GL_LIGHTING)
    glutWireCube(1.5)
  end,
  function()
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)
    panels.square(function(s) glEdgeFlag(s == 0) end)
  end,
}
