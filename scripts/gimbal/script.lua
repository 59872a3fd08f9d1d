-- Runs one of the user's scripts: in globals of its own, with file names beside it, and with its errors reported.

local capture = require "gimbal.errors.capture"
local environment = require "gimbal.script.environment"
local files = require "gimbal.script.files"
local formats = require "gimbal.files.formats"
local sources = require "gimbal.script.sources"
local stopping = require "gimbal.script.stopping"
local warnings = require "gimbal.errors.warnings"

---@class Run
---@field path string
---@field env table
---@field print function What `env.print` began as.
---@field main? function The script's top level, if it compiled.

local script = {
  current = nil, ---@type Run The latest.
}

---Ends the run with an exit status (0 by default), unwinding through any `pcall` of the script's.
script.stop = stopping.stop

---The exit status if an error value is such a stop, else nil.
script.stop_status = stopping.status

---Calls `fn`, turning an error into a report, which it does not print.
---@param fn fun(): integer?
---@return integer status What `fn` returned or gave to `script.stop`, or 0; 1 after an error.
---@return Report? report Only after an error.
function script.protect(fn)
  local captured
  local succeeded, result = xpcall(fn, function(problem)
    captured = not stopping.status(problem) and capture() or nil
    return problem
  end)
  if succeeded or stopping.status(result) then
    return stopping.status(result) or math.type(result) == "integer" and result or 0
  end
  return 1, require("gimbal.errors.report").new(result, captured)
end

---A scene or a model is run as if it were a script that shows it.
---@param path string
---@param env table
---@return function? main
---@return string? problem
local function load_main(path, env)
  if not formats.reader(path) then
    return sources.load(path, env)
  end
  return function()
    require("gimbal.files.view")(path:match("[^/]*$"))
  end
end

---Loads the script at `path` and calls `body`, which runs it by calling `chunk()`. An error in either is printed.
---@param path string
---@param args string[] The script gets them as `arg` and `...`.
---@param body fun(chunk: fun(), env: table): integer?
---@return integer status As for `script.protect`.
---@return Report? report
function script.run(path, args, body)
  local env = environment.new()
  env.arg = table.move(args, 1, #args, 1, { [0] = path })
  script.current = { path = path, env = env, print = env.print }
  local outer_folder = files.set_folder(path:match("^(.+)/") or path:match("^/") or ".")
  warnings.reset()
  local status, report = script.protect(function()
    local main, problem = load_main(path, env)
    if not main then
      error(problem, 0)
    end
    script.current.main = main
    return body(function()
      main(table.unpack(args))
    end, env)
  end)
  files.set_folder(outer_folder)
  if report then
    report.file = report.file or sources.text(path) and path
    require("gimbal.errors.report").print(report)
  end
  return status, report
end

return script
