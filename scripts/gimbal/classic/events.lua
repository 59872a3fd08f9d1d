-- Turns the loop's events into calls of a GLUT program's callbacks.

local canvas = require "gimbal.core.canvas"
local check = require "gimbal.check"
local constants = require "gimbal.core.constants"
local controls = require "gimbal.loop.controls"
local flush = require "gimbal.classic.flush"
local keys = require "gimbal.loop.keys"
local loop = require "gimbal.loop"
local state = require("gimbal.classic.state").state

local events = {}

local CONTROL_CODES = { backspace = 8, tab = 9, enter = 13, escape = 27, delete = 127 }
local BUTTONS = { mouse_left = 0, mouse_middle = 1, mouse_right = 2, mouse_back = 7, mouse_forward = 8 }
local WHEEL_UP_BUTTON, WHEEL_DOWN_BUTTON = 3, 4

local typed_by ---@type table<string, string|integer> What each key gave going down, to give again coming up.
local wheel_steps = 0.0 -- a touchpad sends fractions

---@param name string Such as "Display".
function events.call(name, ...)
  flush.call(state.on[name], name == "Motion" or name == "PassiveMotion", ...)
end

---Calls a callback whose last arguments are the pointer's place.
---@param name string
local function call_at_pointer(name, ...)
  local arguments = { ... }
  table.insert(arguments, math.floor(controls.x))
  table.insert(arguments, math.floor(controls.y))
  events.call(name, table.unpack(arguments))
end

function events.reshape()
  state.is_posted = true
  if state.on.Reshape then
    events.call("Reshape", canvas.size())
  else
    require("gimbal.core.gl").glViewport(0, 0, canvas.size())
  end
end

---@param event Event
---@return string|integer|nil
local function character_of(event)
  local key = event.key --[[@as string]]
  if controls.down.ctrl and not event.text and key:find("^%l$") then
    return key:byte() - ("a"):byte() + 1
  end
  return CONTROL_CODES[key] or event.text or keys.text(key, controls.down.shift)
end

---@param key string
---@return integer?
local function special_code(key)
  local name = "GLUT_KEY_" .. key:upper()
  return not CONTROL_CODES[key] and (constants[name] or constants[name .. "_L"]) or nil
end

local ON = {}

function ON.press(event)
  local key = event.key
  if BUTTONS[key] then
    call_at_pointer("Mouse", BUTTONS[key], constants.GLUT_DOWN)
  elseif event.is_repeat and state.ignores_repeats then
    return
  elseif special_code(key) then
    call_at_pointer("Special", special_code(key))
  elseif character_of(event) then
    typed_by[key] = character_of(event)
    call_at_pointer("Keyboard", typed_by[key])
  end
end

function ON.release(event)
  local key = event.key
  local character = typed_by[key] or character_of(event)
  if BUTTONS[key] then
    call_at_pointer("Mouse", BUTTONS[key], constants.GLUT_UP)
  elseif special_code(key) then
    call_at_pointer("SpecialUp", special_code(key))
  elseif character then
    call_at_pointer("KeyboardUp", character)
  end
end

function ON.text(event)
  call_at_pointer("Keyboard", event.text)
end

function ON.move()
  call_at_pointer(controls.is_dragging() and "Motion" or "PassiveMotion")
end

---With no wheel callback, each step is a click of a fourth or fifth button, as in freeglut.
function ON.wheel(event)
  wheel_steps = wheel_steps + event.y
  while math.abs(wheel_steps) >= 1 do
    local direction = wheel_steps > 0 and 1 or -1
    wheel_steps = wheel_steps - direction
    if state.on.MouseWheel then
      call_at_pointer("MouseWheel", 0, direction)
    else
      local button = direction > 0 and WHEEL_UP_BUTTON or WHEEL_DOWN_BUTTON
      call_at_pointer("Mouse", button, constants.GLUT_DOWN)
      call_at_pointer("Mouse", button, constants.GLUT_UP)
    end
  end
end

function ON.enter()
  events.call("Entry", constants.GLUT_ENTERED)
end

function ON.leave()
  events.call("Entry", constants.GLUT_LEFT)
end

function ON.show()
  events.call("Visibility", constants.GLUT_VISIBLE)
end

function ON.hide()
  events.call("Visibility", constants.GLUT_NOT_VISIBLE)
end

ON.resize = events.reshape

loop.listen {
  reset = function()
    typed_by, wheel_steps = {}, 0
  end,
  on_event = function(event)
    if ON[event.kind] and canvas.is_classic() then
      ON[event.kind](event)
    end
  end,
  takes_escape = function()
    return state.on.Keyboard or state.on.KeyboardUp
  end,
}

---As in C, nil or 0 removes any callback but the one that draws.
---@param name string
---@param callback any
function events.set(name, callback)
  if name == "Display" or callback and callback ~= 0 then
    check.type("glut" .. name .. "Func", 1, callback, "function")
  end
  state.on[name] = type(callback) == "function" and callback or nil
end

return events
