-- The calls whose Lua form differs from C's: they return what C writes through a pointer, or take a character.

local host = ...
local floor, ipairs, type, unpack = math.floor, ipairs, type, table.unpack

for _, name in ipairs { "glutBitmapCharacter", "glutStrokeCharacter", "glutBitmapWidth", "glutStrokeWidth" } do
  local by_code = _G[name]
  _G[name] = function(font, character)
    return by_code(font, type(character) == "string" and character:byte() or character)
  end
end

local function getter(rounds)
  return function(what, into)
    local values, found = into or {}, host.get(what)
    for i, value in ipairs(found) do values[i] = rounds and floor(value + 0.5) or value end
    return #found == 1 and values[1] or values
  end
end
_G.glGetDoublev, _G.glGetFloatv, _G.glGetIntegerv = getter(false), getter(false), getter(true)

function _G.glGenTextures(count, into)
  local names = into or {}
  for i = 1, count do names[i] = host.new_texture() end
  return unpack(names, 1, count)
end

function _G.gluProject(...)
  return host.project(true, ...)
end

function _G.gluUnProject(...)
  return host.project(false, ...)
end
