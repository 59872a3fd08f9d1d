-- A walk through 6,400 trees, most of them out of view.
-- frames: 3
require "glut"
local animate = require "support.animate"

animate(function(frame)
  glRotatef(frame, 0, 1, 0)
  glTranslatef(0, -1.5, 0)
  glRotatef(-90, 1, 0, 0)
  for n = 0, 6399 do
    glPushMatrix()
    glTranslatef(n % 80 * 4 - 158 + math.sin(n), n // 80 * 4 - 158 + math.cos(3 * n), 0)
    glColor3f(0.5, 0.3, 0.2)
    glutSolidCylinder(0.15, 1, 8, 1)
    glTranslatef(0, 0, 1)
    glColor3f(0.2, 0.5 + 0.2 * math.sin(n), 0.3)
    glutSolidCone(0.8, 2.5, 12, 2)
    glPopMatrix()
  end
end, 90, { GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL })
