local classic = require "classic"

-- Four sides and no base.
local function pyramid(x, z)
  glBegin(GL_TRIANGLE_FAN)
  glVertex3f(x, 0.9, z)
  for _, corner in ipairs { { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 }, { 1, 1 } } do
    glVertex3f(x + 0.4 * corner[1], 0, z + 0.4 * corner[2])
  end
  glEnd()
end

classic.run(function()
  local rows, columns = ui.slider("rows", 1, 4), ui.slider("columns", 1, 5)
  for i = 0, rows * columns - 1 do
    pyramid(0.6 * (columns - 1) - 1.2 * (i // rows), 0.6 * (rows - 1) - 1.2 * (i % rows))
  end
  classic.floor()
end)
