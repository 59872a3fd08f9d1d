local classic = require "classic"

-- The top is six separate quads.
local function top()
  glTranslatef(0, 0.3, 0)
  glScalef(0.3, 0.01, 0.3)
  for _, turn in ipairs { { 0, 0 }, { 90, 0 }, { 180, 0 }, { 270, 0 }, { 0, 90 }, { 0, 270 } } do
    glPushMatrix()
    glRotatef(turn[1], 0, 1, 0)
    glRotatef(turn[2], 1, 0, 0)
    glTranslatef(0, 0, 1)
    glRectf(-1, -1, 1, 1)
    glPopMatrix()
  end
end

classic.run(function()
  for _ = 1, 4 do
    glRotatef(90, 0, 1, 0)
    classic.box(0.275, 0.15, 0.275, 0.02, 0.3, 0.02)
  end
  top()
end)
