-- 10,000 pyramids sent vertex by vertex, seen from among them.
-- frames: 3
require "glut"
local animate = require "support.animate"

local function pyramid()
  glBegin(GL_TRIANGLE_FAN)
  glColor3f(0.9, 0.8, 0.3); glVertex3f(0, 1, 0)
  glColor3f(0.8, 0.2, 0.1); glVertex3f(-1, -1, 1)
  glColor3f(0.9, 0.9, 0.9); glVertex3f(1, -1, 1)
  glColor3f(0.1, 0.3, 0.8); glVertex3f(1, -1, -1)
  glColor3f(0.2, 0.7, 0.3); glVertex3f(-1, -1, -1)
  glColor3f(0.8, 0.2, 0.1); glVertex3f(-1, -1, 1)
  glEnd()
end

local function draw(frame)
  gluLookAt(0, 6, 20, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  glTranslatef(-200, 0, -200)
  for _ = 1, 100 do
    glPushMatrix()
    for _ = 1, 100 do
      pyramid()
      glTranslatef(4, 0, 0)
    end
    glPopMatrix()
    glTranslatef(0, 0, 4)
  end
end

animate(draw, 1000, {})
