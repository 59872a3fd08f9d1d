-- `gimbal FILE`: runs a script, in a window if it draws. `gimbal` and `gimbal -i FILE` add the console.

local live = require "gimbal.live"
local loop = require "gimbal.loop"
local session = require "gimbal.loop.session"
local warnings = require "gimbal.errors.warnings"
local watch = require "gimbal.explain.watch"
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

local function show_warnings_in_window()
  local print_warning = warnings.show
  local function show(warning)
    print_warning(warning)
    if loop.host.is_live then
      require("gimbal.explain.banner")(warning)
    end
  end
  warnings.show = show
end

---@param options Options
---@return integer status
return function(options)
  if options.has_console or not options.file then
    live.terminal = require "gimbal.live.terminal"
  end
  if options.file then
    watch.install(not options.width)
  end
  show_warnings_in_window()
  return session.run(options, { host = choose_host(options), run = live.run })
end
