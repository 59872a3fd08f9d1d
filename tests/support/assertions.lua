-- What the specs add to luassert:
--   assert.near_vector(expected, actual[, tolerance])  each a list of numbers, a vec3 or a quat; 1e-4 by default
--   assert.contains(part, text)                        plain text, not a pattern
--   assert.raises(part, fn, ...)                       fn(...) raises an error with that text in it

local assert = require "luassert"
local say = require "say"

local function components(vector)
  return type(vector) ~= "table" and {} or vector.x and { vector.x, vector.y, vector.z, vector.w } or vector
end

local function near_vector(_, arguments)
  local expected, actual, tolerance = components(arguments[1]), components(arguments[2]), arguments[3] or 1e-4
  local is_near = #expected > 0 and #expected == #actual
  for i, value in ipairs(expected) do
    is_near = is_near and math.abs(value - actual[i]) <= tolerance
  end
  arguments[1], arguments[2] = table.concat(expected, ", "), table.concat(actual, ", ")
  return is_near
end

local function contains(_, arguments)
  return type(arguments[2]) == "string" and arguments[2]:find(arguments[1], 1, true) ~= nil
end

local function raises(state, arguments)
  local succeeded, problem = pcall(table.unpack(arguments, 2, arguments.n))
  arguments[2] = succeeded and "no error" or tostring(problem)
  return not succeeded and contains(state, arguments)
end

local function register(name, test, wording)
  say:set(name .. ".positive", "Expected " .. wording .. "\n%s\nbut got\n%s")
  say:set(name .. ".negative", "Did not expect " .. wording .. "\n%s\nbut got\n%s")
  assert:register("assertion", name, test, name .. ".positive", name .. ".negative")
end

register("near_vector", near_vector, "a vector near")
register("contains", contains, "text with")
register("raises", raises, "an error with")
