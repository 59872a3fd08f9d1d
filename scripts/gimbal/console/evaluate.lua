-- Runs one whole entry, and writes its values or its error.

local entries = require "gimbal.console.entries"
local lookup = require "gimbal.console.lookup"
local places = require "gimbal.console.places"
local report = require "gimbal.errors.report"
local script = require "gimbal.script"
local values = require "gimbal.console.values"
local variables = require "gimbal.console.variables"
local warnings = require "gimbal.errors.warnings"

---@param format fun(value: any): string
---@return string
local function joined(format, ...)
  local texts = table.pack(...)
  for i = 1, texts.n do
    texts[i] = format(texts[i])
  end
  return table.concat(texts, "\t")
end

---@param problem Report
---@return string
local function describe(problem)
  return (report.format(places.translate(problem)):gsub("\n$", ""))
end

---Until the result is closed, what the entry prints goes where it was typed, and it has `help`.
---@param env table
---@param write Write
local function redirect(env, write)
  local old_print, old_help, old_show = rawget(env, "print"), rawget(env, "help"), warnings.show
  local is_redirecting = true
  local function print_here(...)
    if not is_redirecting then
      return old_print(...)
    end
    write(joined(tostring, ...), "output")
  end
  local help = lookup.new_help(write)
  rawset(env, "print", old_print == script.current.print and print_here or old_print)
  rawset(env, "help", old_help == nil and help or old_help)
  warnings.show = function(warning)
    write(describe(warning), "error")
  end
  local function restore()
    is_redirecting, warnings.show = false, old_show
    rawset(env, "print", rawget(env, "print") == print_here and old_print or rawget(env, "print"))
    rawset(env, "help", rawget(env, "help") ~= help and rawget(env, "help") or nil)
    variables.settle()
  end
  return setmetatable({}, { __close = restore })
end

---@param text string
---@param write Write
local function show(text, write, ...)
  -- A module is wanted for what it does, and "glut" would fill several screens.
  if select("#", ...) > 0 and not text:find("^%s*require%s*%(?%s*[\"'][^\"']*[\"'][%s);]*$") then
    write(joined(values.show, ...), "value")
  end
end

---@param text string
---@param first_line integer
---@param write Write
---@return boolean succeeded
return function(text, first_line, write)
  local env, has_finished = script.current.env, false
  local name = places.new_name(first_line)
  local status, problem = script.protect(function()
    local _ <close> = redirect(env, write)
    show(text, write, entries.compile(text, name, env)())
    has_finished = true
  end)
  if problem then
    write(describe(places.within(name, problem)), "error")
  elseif not has_finished then
    script.stop(status)
  end
  return has_finished
end
