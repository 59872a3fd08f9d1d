-- 60 slabs that each fill much of the window, drawn from far to near.
-- frames: 3
require "glut"
local animate = require "support.animate"

animate(function(frame)
  for i = 60, 1, -1 do
    glLoadIdentity()
    glTranslatef(3 * math.sin(i), 2 * math.cos(1.3 * i), -8 - i / 8)
    glRotatef(7 * i + frame, 0, 0, 1)
    glScalef(12, 7, 0.05)
    glColor3f(i / 60, 0.5, 1 - i / 60)
    glutSolidCube(1)
  end
end, 100, { GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE })
