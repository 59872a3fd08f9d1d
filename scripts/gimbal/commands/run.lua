-- `gimbal FILE`: runs a script, in a window if it draws.

local session = require "gimbal.loop.session"
local window_host = require "gimbal.loop.window_host"

---@param options Options
---@return integer status
return function(options)
  return session.run(options, { host = window_host(options.fps) })
end
