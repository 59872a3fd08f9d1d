local classic = require "classic"

classic.run(function()
  local sails = ui.slider("sails", 2, 8, 2, 1)
  classic.floor()
  classic.box(0, 1.4, 0, 0.8, 2.8, 0.8)
  glTranslatef(0, 2.5, 0.5)
  glRotatef(ui.slider("angle", 0, 360), 0, 0, 1)
  for _ = 1, sails do
    glRotatef(-360 / sails, 0, 0, 1)
    classic.box(0, 1, 0, 0.4, 1.4, 0.1)
  end
end)
