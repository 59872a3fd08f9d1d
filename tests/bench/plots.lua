-- 2D: 30,000 points and 5,000 lines, each with a glBegin of its own.
-- frames: 3
require "glut"
local animate = require "support.animate"

animate(function(frame)
  glTranslatef(0, 0, -2)
  for i = 1, 30000 do
    glColor3f(1, i / 30000, 0.3)
    glBegin(GL_POINTS)
    glVertex2f(1.9 * math.sin(i * 0.011 + frame / 50), math.sin(i * 0.0137))
    glEnd()
  end
  glColor3f(0.3, 0.6, 1)
  for i = 1, 5000 do
    local x, y = 1.9 * math.sin(i * 1.1), math.sin(i * 0.73 + frame / 50)
    glBegin(GL_LINES)
    glVertex3f(x, y, -0.01)
    glVertex3f(x + 0.04 * y, y - 0.02 * x, -0.01)
    glEnd()
  end
end, 10, {})
