local classic = require "classic"

local function house()
  classic.box(0.6, 0.9, 0.3, 0.3, 0.8, 0.3)
  classic.box(0, 0, 0, 2, 1, 1.2)
end

classic.run(function()
  glTranslatef(0, 0, -ui.slider("distance", 3, 12))
  glRotatef(ui.slider("elevation", -80, 80), 1, 0, 0)
  glRotatef(-ui.slider("azimuth", -180, 180), 0, 1, 0)
  house()
end, true)
