-- Each kind of polygon as edges and as corners, and flat-shaded.
local sheet = require "support.sheet"

local function figure(mode)
  local strip = mode == GL_TRIANGLE_STRIP or mode == GL_QUAD_STRIP
  glBegin(mode)
  for i = 0, 7 do
    glColor3f(1 - i / 8, i % 3 / 2, 0.3 + i % 2)
    if strip then
      glVertex2f(i // 2 * 0.6 - 0.9, 0.8 - i % 2 * 1.6)
    else
      glVertex2f(math.cos(i * 0.8), math.sin(i * 0.8))
    end
  end
  glEnd()
end

local cases = {}
for _, set_up in ipairs {
  function() glPolygonMode(GL_FRONT, GL_LINE) end,
  function() glPolygonMode(GL_FRONT, GL_LINE); glShadeModel(GL_FLAT); glLineWidth(3) end,
  function() glPolygonMode(GL_FRONT_AND_BACK, GL_POINT); glPointSize(7) end,
  function() glShadeModel(GL_FLAT) end,
} do
  sheet.each({ GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_QUADS, GL_QUAD_STRIP, GL_POLYGON }, function(mode)
    set_up()
    figure(mode)
  end, cases)
end
sheet.flat(cases)
