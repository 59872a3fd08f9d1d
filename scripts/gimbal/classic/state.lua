-- What GLUT remembers during one run, and the argument checks that its calls share.

local check = require "gimbal.check"
local loop = require "gimbal.loop"

---@class GlutTimer
---@field due_ms integer
---@field callback function
---@field value any

---@class GlutState
---@field on table<string, function?> Callbacks, by the middle word of the call that sets them.
---@field timers GlutTimer[] In the order that they were set.
---@field mode integer From glutInitDisplayMode.
---@field width integer This and the next three are for the window to come.
---@field height integer
---@field x? integer
---@field y? integer
---@field has_window? boolean
---@field is_posted boolean
---@field is_looping? boolean GLUT's loop is running, and so ends the frames.
---@field has_started? boolean
---@field ignores_repeats? boolean
---@field action_on_close? integer
local state = {}

local glut = { state = state }

loop.listen {
  reset = function()
    for field in pairs(state) do
      state[field] = nil
    end
    state.on, state.timers, state.mode, state.is_posted = {}, {}, 0, true
    state.width, state.height = 300, 300
  end,
}

---A number cut to an int as C would. A boolean stands for GL_TRUE or GL_FALSE.
---@param name string
---@param place integer
---@return integer
function glut.to_integer(name, place, value)
  if type(value) == "boolean" then
    return value and 1 or 0
  end
  local number = math.max(-0x7FFFFFFF, math.min(check.number(name, place, value), 0x7FFFFFFF))
  return number < 0 and math.ceil(number) or math.floor(number)
end

---@return integer
function glut.elapsed_ms()
  return math.floor(1000 * loop.host.now(loop.frame) + 1e-6) -- 1000 * (n / fps) can fall a hair short
end

return glut
