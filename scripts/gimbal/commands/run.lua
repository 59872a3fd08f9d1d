-- `gimbal FILE`: runs a script, in a window if it draws. `gimbal` and `gimbal -i FILE` add the console.

local live = require "gimbal.live"
local session = require "gimbal.loop.session"
local window_host = require "gimbal.loop.window_host"

local USUAL_FPS = 60

---@param options Options
---@return Host
local function choose_host(options)
  if not live.terminal or require("gimbal.core.window").screen() then
    return window_host(options.fps, live.attend)
  elseif live.terminal.is_interactive then
    io.stderr:write('There is no display, so drawing is off screen: app.screenshot("stage.png") saves it.\n')
  end
  return require("gimbal.live.offscreen_host")(options.fps or USUAL_FPS, live.terminal)
end

---@param options Options
---@return integer status
return function(options)
  if options.has_console or not options.file then
    live.terminal = require "gimbal.live.terminal"
  end
  return session.run(options, { host = choose_host(options), run = live.run })
end
