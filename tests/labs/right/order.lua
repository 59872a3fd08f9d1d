local classic = require "classic"

classic.run(function()
  local angle = ui.slider("angle", -180, 180)
  classic.floor()
  for _, box in ipairs {
    { -2, 1, 0, 1.6, 0.8, 0.6 },
    { 2 * math.cos(math.rad(angle)), 0.25, -2 * math.sin(math.rad(angle)), 1, 0.5, 0.5 },
  } do
    glPushMatrix()
    glTranslatef(table.unpack(box, 1, 3))
    glRotatef(angle, 0, 1, 0)
    classic.box(0, 0, 0, table.unpack(box, 4))
    glPopMatrix()
  end
end)
