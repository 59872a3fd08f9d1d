-- Near names, for "did you mean".

local diagnostics = require "gimbal.core.diagnostics"

local spelling = {}

---The string keys of some tables.
---@param ... table
---@return string[]
function spelling.keys(...)
  local names = {}
  for _, set in ipairs { ... } do
    for key in next, set do
      names[#names + 1] = type(key) == "string" and key or nil
    end
  end
  return names
end

---The nearest name, if it is near enough to be a slip of the hand.
---@param typed string
---@param names string[]
---@return string?
function spelling.likely(typed, names)
  local nearest, is_likely = diagnostics.nearest(typed, names)
  return is_likely and nearest or nil
end

---The end of a message: "; did you mean 'name'?", or nothing if there is no name.
---@param name string?
---@return string
function spelling.suggest(name)
  return name and ("; did you mean '%s'?"):format(name) or ""
end

return spelling
