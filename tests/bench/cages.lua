-- 900 wire spheres, tori and cubes.
-- frames: 3
require "glut"
local animate = require "support.animate"

local SHAPES = {
  function() glutWireSphere(0.8, 12, 8) end,
  function() glutWireTorus(0.2, 0.6, 6, 12) end,
  function() glutWireCube(1.2) end,
}

animate(function(frame)
  gluLookAt(0, 26, 34, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for n = 0, 899 do
    glPushMatrix()
    glTranslatef(n % 30 * 2 - 29, 0, n // 30 * 2 - 29)
    glColor3f(n % 30 / 30, 0.8, n / 900)
    SHAPES[n % 3 + 1]()
    glPopMatrix()
  end
end, 200, {})
