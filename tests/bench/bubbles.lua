-- 1,000 blended spheres, of which nothing can be dropped.
-- frames: 3
require "glut"
local animate = require "support.animate"

animate(function(frame)
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
  gluLookAt(0, 0, 40, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for n = 1, 1000 do
    glPushMatrix()
    glTranslatef(20 * math.sin(n * 1.1), 14 * math.sin(n * 2.3), 12 * math.sin(n * 3.7))
    glColor4f(n / 1000, 0.7, 1, 0.4)
    glutSolidSphere(0.6, 14, 10)
    glPopMatrix()
  end
end, 100, { GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_BLEND })
