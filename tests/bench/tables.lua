-- 2,500 lit tables: 12,500 scaled cubes.
-- frames: 3
require "glut"
local animate = require "support.animate"

local function box(x, y, z, width, height, depth)
  glPushMatrix()
  glTranslatef(x, y, z)
  glScalef(width, height, depth)
  glutSolidCube(1)
  glPopMatrix()
end

local function draw(frame)
  gluLookAt(0, 35, 45, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for i = 0, 49 do
    for j = 0, 49 do
      glPushMatrix()
      glTranslatef(i - 25, 0, j - 25)
      glColor3f(i / 50, 0.5, j / 50)
      box(0, 0.3, 0, 0.6, 0.02, 0.6)
      for x = -1, 1, 2 do
        for z = -1, 1, 2 do box(0.27 * x, 0.15, 0.27 * z, 0.04, 0.3, 0.04) end
      end
      glPopMatrix()
    end
  end
end

animate(draw, 200, { GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE, GL_COLOR_MATERIAL })
