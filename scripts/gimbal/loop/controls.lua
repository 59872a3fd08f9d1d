-- The keyboard and mouse as they stand, which is what all the events so far add up to.

local keys = require "gimbal.loop.keys"

---@class Event
---@field kind "press"|"release"|"text"|"move"|"wheel"|"enter"|"leave"|"resize"|"expose"|"hide"|"show"|"close"
---@field key? string A key's or a mouse button's name.
---@field text? string What was typed.
---@field x? number Where the pointer moved to, or the wheel's steps.
---@field y? number
---@field dx? number How far the pointer moved.
---@field dy? number
---@field is_repeat? boolean
---@field is_recorded? boolean From an input file, so with no keyboard layout to give its text.

local controls = {
  down = {}, ---@type table<string, true>
  pressed = {}, ---@type table<string, true> Since the last frame.
  x = 0, ---@type number
  y = 0, ---@type number
  has_jumped = false, -- the pointer's next move is not the hand's, so it has no distance
}

function controls.reset()
  controls.down, controls.pressed, controls.x, controls.y = {}, {}, 0, 0
end

---Whole numbers become integers, so that they print as people expect.
---@param number number
local function tidy(number)
  return math.tointeger(number) or number
end

local APPLY = {}

function APPLY.press(event)
  local down = controls.down
  event.is_repeat = down[event.key] == true
  if event.is_recorded and not (down.ctrl or down.alt) then
    event.text = keys.text(event.key, down.shift)
  end
  down[event.key] = true
  controls.pressed[event.key] = controls.pressed[event.key] or not event.is_repeat or nil
end

function APPLY.release(event)
  controls.down[event.key] = nil
end

function APPLY.move(event)
  event.x, event.y = tidy(event.x), tidy(event.y)
  event.dx = controls.has_jumped and 0 or event.x - controls.x
  event.dy = controls.has_jumped and 0 or event.y - controls.y
  controls.x, controls.y, controls.has_jumped = event.x, event.y, false
end

function APPLY.wheel(event)
  event.x, event.y = tidy(event.x), tidy(event.y)
end

function APPLY.enter()
  controls.has_jumped = true
end

---Takes note of an event, and fills in its fields that depend on the earlier ones.
---@param event Event
function controls.apply(event)
  if APPLY[event.kind] then
    APPLY[event.kind](event)
  end
end

---@return boolean
function controls.is_dragging()
  return (controls.down.mouse_left or controls.down.mouse_middle or controls.down.mouse_right) == true
end

return controls
