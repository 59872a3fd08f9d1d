local classic = require "classic"

local quadric = gluNewQuadric()

-- GLU's cylinder is open, starts at the origin and runs along z.
local function bond(a, b)
  local along = b - a
  glPushMatrix()
  glTranslatef(a:unpack())
  glRotatef(math.deg(math.atan(along.x, along.z)), 0, 1, 0)
  glRotatef(-math.deg(math.asin(along.y / along:length())), 1, 0, 0)
  gluCylinder(quadric, 0.1, 0.1, along:length(), 12, 1)
  glPopMatrix()
end

classic.run(function()
  local last = vec3(ui.slider("x", -3, 3), ui.slider("y", 0, 3), ui.slider("z", -2, 2))
  bond(last, vec3(1, 1.6, 0))
  bond(vec3(1, 1.6, 0), vec3(-0.6, 2.2, -0.5))
  bond(vec3(-0.6, 2.2, -0.5), vec3(-1.8, 0.8, 0.6))
  classic.floor()
end)
