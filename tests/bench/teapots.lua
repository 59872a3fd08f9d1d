-- 96 teapots, each with its own material.
-- tolerance: 2%
-- frames: 3
require "glut"
local animate = require "support.animate"

local function draw(frame)
  gluLookAt(0, 0, 24, 0, 0, 0, 0, 1, 0)
  for i = 0, 11 do
    for j = 0, 7 do
      glPushMatrix()
      glTranslatef(3.6 * i - 19.8, 3 * j - 10.5, 0)
      glRotatef(2 * frame + 30 * i + 11 * j, 0.3, 1, 0)
      glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, { i / 11, 0.4, j / 7, 1 })
      glMaterialfv(GL_FRONT, GL_SPECULAR, { 0.6, 0.6, 0.6, 1 })
      glMaterialf(GL_FRONT, GL_SHININESS, 8 + 8 * j)
      glutSolidTeapot(1)
      glPopMatrix()
    end
  end
end

animate(draw, 100, { GL_LIGHTING, GL_LIGHT0 })
