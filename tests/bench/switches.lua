-- 4,900 cubes, each with its own material, and lighting or shading switched at every draw.
-- frames: 3
require "glut"
local animate = require "support.animate"

animate(function(frame)
  gluLookAt(0, 50, 62, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for n = 0, 4899 do
    local switch = n % 3 == 0 and glDisable or glEnable
    switch(GL_LIGHTING)
    glShadeModel(n % 2 == 0 and GL_FLAT or GL_SMOOTH)
    glColor3f(1, n / 4900, 0)
    glMaterialfv(GL_FRONT, GL_DIFFUSE, { n % 70 / 70, 0.6, n / 4900, 1 })
    glPushMatrix()
    glTranslatef(n % 70 * 1.5 - 52, 0, n // 70 * 1.5 - 52)
    glutSolidCube(1)
    glPopMatrix()
  end
end, 300, { GL_LIGHT0 })
