-- An error or a warning as data, and as the text that a terminal shows.

local sources = require "gimbal.script.sources"

local report = {}

---@class Frame
---@field file string
---@field line integer
---@field name string Such as "function 'draw'" or "the top level".
---@field repeats integer How many times running it appears, in a recursion.

---@class Report
---@field severity "error"|"warning"
---@field message string
---@field id? string A warning's.
---@field file? string
---@field line? integer
---@field hints string[] Each a line of advice.
---@field frames Frame[] The user's own, innermost first.

---@return string
local function message_of(problem)
  local metatable = debug.getmetatable(problem)
  if type(problem) == "string" or type(problem) == "number" or metatable and rawget(metatable, "__tostring") then
    local succeeded, text = pcall(tostring, problem)
    if succeeded then
      return text
    end
  elseif type(problem) == "table" and type(rawget(problem, "message")) == "string" then
    return problem.message
  end
  local is_plain = problem == nil or type(problem) == "boolean"
  return ("the script raised %s instead of a message"):format(is_plain and tostring(problem) or "a " .. type(problem))
end

---@param short_name string As Lua wrote it in a message.
---@param captured CapturedFrame[]
---@return string? file
local function users_file(short_name, captured)
  for _, frame in ipairs(captured) do
    if frame.info.short_src == short_name then
      return sources.file_name(frame.info.source)
    end
  end
  return sources.find(short_name)
end

---Moves Lua's "file:line:" prefixes out of the message. The innermost that is the user's is the error's place.
---@param result Report
---@param captured CapturedFrame[]
local function take_place(result, captured)
  while true do
    local short_name, line, rest = result.message:match("^([^\n]-):(%d+): (.*)")
    local file = short_name and users_file(short_name, captured)
    if file then
      result.file, result.line = file, math.tointeger(tonumber(line))
    elseif not (short_name and short_name:find("^%[gimbal%]")) then
      return
    end
    result.message = rest
  end
end

---@param info debuginfo
local function frame_name(info)
  if info.what == "main" then
    return "the top level"
  end
  -- The name that Lua offers is the caller's for the function, which means nothing if the library called it.
  local text = sources.text(sources.file_name(info.source)) or ""
  local line = require("gimbal.errors.tokens").line_of(text, info.linedefined)
  local name = line:match("function%s+([%a_][%w_.:]*)") or line:match("([%a_][%w_.]*)%s*=%s*function")
  return name and ("function '%s'"):format(name) or ("the function at line %d"):format(info.linedefined)
end

---@param captured CapturedFrame[]
---@return Frame[]
local function frames_of(captured)
  local frames = {}
  for _, frame in ipairs(captured) do
    local file, line, last = sources.file_name(frame.info.source), frame.info.currentline, frames[#frames]
    if last and last.file == file and last.line == line then
      last.repeats = last.repeats + 1
    else
      frames[#frames + 1] = { file = file, line = line, name = frame_name(frame.info), repeats = 1 }
    end
  end
  return frames
end

---@param problem any What was raised.
---@param captured? CapturedFrame[] nil if Lua called no handler, as when memory runs out.
---@return Report
function report.new(problem, captured)
  captured = captured or {}
  local frames = frames_of(captured)
  local innermost = frames[1] or {}
  ---@type Report
  local result = { severity = "error", message = message_of(problem), hints = {}, frames = frames }
  result.file, result.line = innermost.file, innermost.line
  take_place(result, captured)
  return result
end

---@param result Report
---@return string text Ends with a newline.
function report.format(result)
  local place = result.file and ("%s:%d"):format(result.file, result.line) or "gimbal"
  local id = result.id and " [" .. result.id .. "]" or ""
  local lines = { ("%s: %s: %s%s"):format(place, result.severity, result.message, id) }
  for _, hint in ipairs(result.hints) do
    lines[#lines + 1] = "  " .. hint
  end
  for _, frame in ipairs(result.frames) do
    local again = frame.repeats > 1 and ", over and over" or ""
    lines[#lines + 1] = ("  at %s:%d, in %s%s"):format(frame.file, frame.line, frame.name, again)
  end
  return table.concat(lines, "\n") .. "\n"
end

---To standard error, after anything that the script has printed.
---@param result Report
function report.print(result)
  io.stdout:flush()
  io.stderr:write(report.format(result))
end

return report
