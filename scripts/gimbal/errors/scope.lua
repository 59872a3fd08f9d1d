-- What the names on a failed line stood for. It looks values up without running any of the script's metamethods.

local environment = require "gimbal.script.environment"
local spelling = require "gimbal.errors.spelling"

local scope = {}

---@class Gap A name in the source whose value was nil.
---@field token Token
---@field prefix string What led to it, such as "gfx." or "v:"; empty for a global.
---@field candidates string[] The names that would have worked there.

---A value, if it is a table, and the tables that it inherits from.
---@return table[]
function scope.tables_of(value)
  local tables = {}
  for _ = 1, 20 do
    tables[#tables + 1] = type(value) == "table" and value or nil
    value = rawget(debug.getmetatable(value) or {}, "__index")
    if type(value) ~= "table" then
      break
    end
  end
  return tables
end

function scope.field_of(value, key)
  for _, holder in ipairs(scope.tables_of(value)) do
    if rawget(holder, key) ~= nil then
      return rawget(holder, key)
    end
  end
end

---@param frame CapturedFrame
---@return table
function scope.globals(frame)
  return frame.variables._ENV and frame.variables._ENV.value or {}
end

---Follows `a.b.c` from its first token.
---@param token Token
---@param frame CapturedFrame
---@return Gap?
local function follow(token, frame)
  local globals, variable = scope.globals(frame), frame.variables[token.text]
  local value = scope.field_of(globals, token.text)
  if variable then
    value = variable.value
  elseif value == nil and not environment.TOOLKIT[token.text] then
    local candidates = spelling.keys(frame.variables, environment.TOOLKIT, table.unpack(scope.tables_of(globals)))
    return { token = token, prefix = "", candidates = candidates }
  end
  local prefix = ""
  while value ~= nil and token.next.text:find("^[.:]$") do
    prefix, token = prefix .. token.text .. token.next.text, token.next.next
    if scope.field_of(value, token.text) == nil then
      return { token = token, prefix = prefix, candidates = spelling.keys(table.unpack(scope.tables_of(value))) }
    end
    value = scope.field_of(value, token.text)
  end
end

local MOST_GAPS = 20

---The names that were nil in the statement on a line, with any arguments that run on to later lines.
---@param list Token[]
---@param frame CapturedFrame
---@return Gap[]
function scope.gaps(list, frame)
  local gaps, line, depth = {}, frame.info.currentline, 0
  for _, token in ipairs(list) do
    if token.line == line or token.line > line and depth > 0 then
      if #gaps == MOST_GAPS then
        break
      end
      depth = depth + (token.text:find("^[({]$") and 1 or token.text:find("^[)}]$") and -1 or 0)
      local starts_path = token.kind == "name" and not token.previous.text:find("^[.:]$")
      local gap = starts_path and follow(token, frame)
      gaps[#gaps + 1] = gap and gap.token.next.text ~= "=" and gap or nil
    end
  end
  return gaps
end

return scope
