-- `gimbal explain FILE`: runs a few frames off screen, then says what is wrong with the picture, or what drew a pixel.

local diagnosis = require "gimbal.explain.diagnosis"
local json = require "gimbal.explain.json"
local loop = require "gimbal.loop"
local offscreen_host = require "gimbal.loop.offscreen_host"
local report = require "gimbal.errors.report"
local screen = require "gimbal.loop.screen"
local session = require "gimbal.loop.session"
local story = require "gimbal.explain.story"
local trace = require "gimbal.explain.trace"
local warnings = require "gimbal.errors.warnings"
local watch = require "gimbal.explain.watch"

local USUAL_FPS, USUAL_FRAMES = 60, 3

---@param options Options
---@return integer status
---@return string? answer
local function explain_pixel(options)
  local answer
  local function finish()
    local x, y = table.unpack(options.pixel)
    local width, height = screen.size()
    if x >= width or y >= height then
      error(("pixel %d,%d is outside the window, which is %dx%d"):format(x, y, width, height), 0)
    end
    answer = (options.json and json or story)(trace.pixel(x, y))
  end
  local host = offscreen_host(options.fps or USUAL_FPS, function() end)
  return session.run(options, { host = host, frames = 1, finish = finish }), answer
end

---Unless the number of frames is given, an empty picture gets as many more as it takes to judge it.
---@param options Options
---@return Job
local function new_job(options)
  local job = { frames = USUAL_FRAMES, draws_in_full = true }
  job.host = offscreen_host(options.fps or USUAL_FPS, function()
    if watch.is_waiting() and not options.frames then
      loop.plan.frames = math.max(loop.plan.frames, loop.frame + 1)
    end
  end)
  function job.finish()
    -- The caller has chosen a later frame, and may have pressed keys to get there.
    for _, finding in ipairs((options.frames or options.input) and diagnosis.examine(true).findings or {}) do
      warnings.report(finding)
    end
  end
  return job
end

---@param options Options
---@return integer status
---@return string? answer
local function explain_picture(options)
  local findings = {}
  local function collect(warning)
    findings[#findings + 1] = { id = warning.id, file = warning.file, line = warning.line, message = warning.message }
    return options.json or report.print(warning)
  end
  warnings.show = collect
  watch.install(true)
  local status = session.run(options, new_job(options))
  local answer = options.json and json(findings) or status == 0 and not findings[1] and "No problems found." or nil
  return findings[1] and 1 or status, answer
end

---@param options Options
---@return integer status
return function(options)
  trace.hold(options, true)
  local explain = options.pixel and explain_pixel or explain_picture
  local status, answer
  if options.json then -- what the script prints would spoil it
    io.stderr:write(session.hold_output(function()
      status, answer = explain(options)
    end))
  else
    status, answer = explain(options)
  end
  if answer then
    print(answer)
  end
  return status
end
