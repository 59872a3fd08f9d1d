-- One model of a million triangles, in a display list.
-- frames: 3
require "glut"
local animate = require "support.animate"

local ALONG, AROUND = 5000, 100

local function vertex(i, j)
  local t, turn = 2 * math.pi * i / ALONG, 2 * math.pi * j / AROUND
  local radius, out, up = 5 + 2 * math.cos(5 * t), math.cos(turn), math.sin(turn)
  glNormal3f(out * math.cos(3 * t), out * math.sin(3 * t), up)
  radius = radius + 0.7 * out
  glVertex3f(radius * math.cos(3 * t), radius * math.sin(3 * t), 2 * math.sin(5 * t) + 0.7 * up)
end

local function compile()
  local list = glGenLists(1)
  glNewList(list, GL_COMPILE)
  for i = 0, ALONG - 1 do
    glBegin(GL_TRIANGLE_STRIP)
    for j = 0, AROUND do
      vertex(i, j)
      vertex(i + 1, j)
    end
    glEnd()
  end
  glEndList()
  return list
end

local knot
animate(function(frame)
  knot = knot or compile()
  gluLookAt(0, 0, 18, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  glCallList(knot)
end, 100, { GL_LIGHTING, GL_LIGHT0 })
