local classic = require "classic"

classic.run(function()
  classic.box(2, 1, 0, 1, ui.slider("stretch", 0.2, 2), 1)
  classic.box(-2, 1 + ui.slider("lift", 0, 2), 0, 1, 1, 1)
  classic.floor()
  glRotatef(-ui.slider("angle", -180, 180), 0, -1, 0)
  classic.box(0, 1, 0, 1, 1, 1)
end)
