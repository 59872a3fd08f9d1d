-- A surface of 45,000 triangles, sent again vertex by vertex on each frame.
-- frames: 3
require "glut"
local animate = require "support.animate"

local CELLS = 150

local function vertex(i, j, frame)
  local x, z = 20 * i / CELLS - 10, 20 * j / CELLS - 10
  local phase = x + 0.7 * z + frame / 10
  glNormal3f(-0.6 * math.cos(phase), 1, -0.42 * math.cos(phase))
  glVertex3f(x, 0.6 * math.sin(phase), z)
end

animate(function(frame)
  gluLookAt(0, 9, 16, 0, 0, 0, 0, 1, 0)
  glColor3f(0.2, 0.5, 0.9)
  for j = 0, CELLS - 1 do
    glBegin(GL_TRIANGLE_STRIP)
    for i = 0, CELLS do
      vertex(i, j, frame)
      vertex(i, j + 1, frame)
    end
    glEnd()
  end
end, 100, { GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE })
