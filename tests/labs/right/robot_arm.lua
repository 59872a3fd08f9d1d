local classic = require "classic"

-- With no hierarchy: the joints are worked out by trigonometry.
classic.run(function()
  local x, y, angle = 0, 0, 0
  for _, part in ipairs { { "shoulder", 2, 0.5 }, { "elbow", 1.5, 0.36 }, { "wrist", 0.6, 0.24 } } do
    local name, length, thickness = table.unpack(part)
    angle = angle + ui.slider(name, -180, 180)
    glPushMatrix()
    glTranslatef(x, y, 0)
    glRotatef(angle, 0, 0, 1)
    classic.box(0, length / 2, 0, thickness, length, thickness)
    glPopMatrix()
    x, y = x - length * math.sin(math.rad(angle)), y + length * math.cos(math.rad(angle))
  end
  classic.floor()
end)
