local classic = require "classic"

local stopped_at, lost_ms = nil, 0

glutKeyboardFunc(function(key)
  local now = glutGet(GLUT_ELAPSED_TIME)
  if key == " " then
    lost_ms, stopped_at = lost_ms + now - (stopped_at or now), not stopped_at and now or nil
  end
end)

classic.run(function()
  classic.floor()
  glRotatef(0.09 * ((stopped_at or glutGet(GLUT_ELAPSED_TIME)) - lost_ms), 0, 1, 0)
  classic.box(2, 0.25, 0, 0.6, 0.5, 1)
end)
