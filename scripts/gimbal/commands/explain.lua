-- `gimbal explain FILE`: runs a few frames off screen, then says what drew a pixel.

local canvas = require "gimbal.core.canvas"
local json = require "gimbal.explain.json"
local offscreen_host = require "gimbal.loop.offscreen_host"
local session = require "gimbal.loop.session"
local story = require "gimbal.explain.story"
local trace = require "gimbal.explain.trace"

local USUAL_FPS = 60

---@param options Options
local function explain_pixel(options)
  local x, y = table.unpack(options.pixel)
  local width, height = canvas.size()
  if x >= width or y >= height then
    error(("pixel %d,%d is outside the window, which is %dx%d"):format(x, y, width, height), 0)
  end
  print((options.json and json or story)(trace.pixel(x, y)))
end

---@param options Options
---@return integer status
return function(options)
  trace.hold(options, true)
  return session.run(options, {
    host = offscreen_host(options.fps or USUAL_FPS, function() end),
    frames = 1,
    finish = function()
      explain_pixel(options)
    end,
  })
end
