local classic = require "classic"

classic.run(function()
  glBegin(GL_POLYGON)
  glColor3ub(0, 0, 255)
  glVertex2f(0.5, 1.5)
  glColor3ub(0, 255, 0)
  glVertex2f(1.5, 0)
  glColor3ub(255, 0, 0)
  glVertex2f(-1, 0)
  glEnd()
end)
