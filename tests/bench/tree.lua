-- A recursive tree of 4,095 tapered branches and 2,048 leaves, no two of one size.
-- frames: 3
require "glut"
local animate = require "support.animate"

local quadric = gluNewQuadric()

local function branch(length, depth, sway)
  glColor3f(0.5, 0.35, 0.2)
  gluCylinder(quadric, length * 0.07, length * 0.05, length, 8, 1)
  glTranslatef(0, 0, length)
  if depth == 0 then
    glColor3f(0.3, 0.7, 0.25)
    glutSolidSphere(length * 0.5, 8, 6)
    return
  end
  for side = -1, 1, 2 do
    glPushMatrix()
    glRotatef(75, 0, 0, 1)
    glRotatef(side * (24 + sway), 1, 0, 0)
    branch(length * (0.76 + 0.03 * side + 0.001 * depth), depth - 1, sway)
    glPopMatrix()
  end
end

animate(function(frame)
  gluLookAt(0, 11, 21, 0, 10, 0, 0, 1, 0)
  glRotatef(-90, 1, 0, 0)
  branch(5, 11, 3 * math.sin(frame / 10))
end, 100, { GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL })
