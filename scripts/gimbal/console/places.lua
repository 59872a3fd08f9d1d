-- Each entry is a chunk with a name of its own, but messages count lines through all that was typed: "console:12".

local places = {}

local first_lines, count = {}, 0 ---@type table<string, integer>, integer

---@param first_line integer
---@return string name
function places.new_name(first_line)
  count = count + 1
  local name = "console#" .. count
  first_lines[name] = first_line
  return name
end

---@param place { file?: string, line?: integer }
local function translate(place)
  local first_line = first_lines[place.file]
  if first_line then
    place.file, place.line = "console", first_line + (place.line or 1) - 1
  end
end

---@param problem Report Changed in place.
---@return Report
function places.translate(problem)
  translate(problem)
  for _, frame in ipairs(problem.frames) do
    local first_line, line = first_lines[frame.file], frame.name:match("^the function at line (%d+)$")
    frame.name = first_line and line and "the function at line " .. first_line + tonumber(line) - 1 or frame.name
    translate(frame)
  end
  return problem
end

---Keeps an error's traceback to the functions that an entry called: the script's loop around it is no part of the cause.
---@param name string The entry's.
---@param problem Report Changed in place.
---@return Report
function places.within(name, problem)
  local frames = problem.frames
  local outermost = #frames
  while outermost > 0 and frames[outermost].file ~= name do
    outermost = outermost - 1
  end
  if outermost == 0 and not first_lines[problem.file] then
    problem.file, problem.line = name, 1
  end
  problem.frames = table.move(frames, 1, outermost - 1, 1, {})
  return problem
end

return places
