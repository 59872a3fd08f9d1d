-- The classic calls that only give words.

local check = require "gimbal.check"
local constants = require "gimbal.core.constants"

local calls = {}

local ERRORS = {
  [constants.GL_NO_ERROR] = "no error",
  [constants.GL_INVALID_ENUM] = "invalid enumerant",
  [constants.GL_INVALID_VALUE] = "invalid value",
  [constants.GL_INVALID_OPERATION] = "invalid operation",
  [constants.GL_STACK_OVERFLOW] = "stack overflow",
  [constants.GL_STACK_UNDERFLOW] = "stack underflow",
  [constants.GL_OUT_OF_MEMORY] = "out of memory",
  [constants.GLU_INVALID_ENUM] = "invalid enumerant",
  [constants.GLU_INVALID_VALUE] = "invalid value",
}

local STRINGS = {
  [constants.GL_VENDOR] = "gimbal",
  [constants.GL_RENDERER] = "gimbal",
  [constants.GL_VERSION] = "1.4 gimbal",
  [constants.GL_EXTENSIONS] = "",
}

---The words for an error code.
---@param code integer
---@return string?
--- @names gluErrorString
--- @example print(gluErrorString(glGetError()))
function calls.gluErrorString(code)
  return ERRORS[check.number("gluErrorString", 1, code)]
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
