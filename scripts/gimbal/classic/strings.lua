-- The classic calls that only give words.

local check = require "gimbal.check"
local constants = require "gimbal.core.constants"

local calls = {}

local GLU_STRINGS = { [constants.GLU_VERSION] = "1.3", [constants.GLU_EXTENSIONS] = "" }

local STRINGS = {
  [constants.GL_VENDOR] = "gimbal",
  [constants.GL_RENDERER] = "gimbal",
  [constants.GL_VERSION] = "1.4 gimbal",
  [constants.GL_EXTENSIONS] = "",
}

---Describes this GLU.
---@param name integer GLU_VERSION or GLU_EXTENSIONS.
---@return string?
--- @names gluGetString
--- @example print(gluGetString(GLU_VERSION))
function calls.gluGetString(name)
  return GLU_STRINGS[check.number("gluGetString", 1, name)]
end

---Describes this OpenGL.
---@param name integer GL_VENDOR, GL_RENDERER, GL_VERSION or GL_EXTENSIONS.
---@return string?
--- @names glGetString
--- @example print(glGetString(GL_VERSION))
function calls.glGetString(name)
  return STRINGS[check.number("glGetString", 1, name)]
end

return calls
