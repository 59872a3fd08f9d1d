-- What `require "glut"` adds to a script's globals. Loading this gives the run OpenGL's defaults.

require("gimbal.core.canvas").use_classic()
require("gimbal.loop.surface").request {} -- a window that is open already changes its samples

local classic = {}

for module in ([[core.constants core.gl classic.callbacks classic.devices classic.game_mode
  classic.menus classic.queries classic.strings classic.subwindows classic.suffixless classic.window]]):gmatch("%S+") do
  for name, value in pairs(require("gimbal." .. module)) do
    classic[name] = value
  end
end

return classic
