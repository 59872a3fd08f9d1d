-- GLUT's window and callbacks, on a fixed clock and with input from a file.

local host, input_path = ...
local G, floor, ipairs, tonumber = _G, math.floor, ipairs, tonumber

local FRAMES_PER_SECOND = 60
local NAMED_KEYS = { space = " ", escape = 27, enter = 13, backspace = 8, tab = 9, delete = 127 }
local BUTTONS = { mouse_left = GLUT_LEFT_BUTTON, mouse_middle = GLUT_MIDDLE_BUTTON, mouse_right = GLUT_RIGHT_BUTTON }
local CALLBACKS = "Display Reshape Idle Keyboard KeyboardUp Special SpecialUp Mouse Motion PassiveMotion"
local WITHOUT_EFFECT = [[Init InitDisplayMode InitWindowPosition SwapBuffers SetWindowTitle SetCursor InitContextVersion
  InitContextProfile SetKeyRepeat IgnoreKeyRepeat SetOption PositionWindow VisibilityFunc MouseWheelFunc WarpPointer
  DestroyWindow AddMenuEntry AddSubMenu AttachMenu CreateMenu DestroyMenu]]

local loop = { width = 300, height = 300, opened = false }
local frame, posted = 1, true
local callbacks, timers, events, pointer = {}, {}, {}, { x = 0, y = 0, held = false }

if input_path then
  for line in io.lines(input_path) do
    local at, action, first, second = line:match("^%s*(%d+)%s+(%a+)%s+(%S+)%s*(%S*)")
    if at then events[#events + 1] = { frame = tonumber(at), action = action, first, second } end
  end
end

local function elapsed_ms()
  return (frame - 1) * 1000 // FRAMES_PER_SECOND
end

local function call(name, ...)
  if callbacks[name] then callbacks[name](...) end
end

local function deliver(event)
  local down, name = event.action == "press", event[1]
  local special = not NAMED_KEYS[name] and G["GLUT_KEY_" .. name:upper()]
  if event.action == "move" then
    pointer.x, pointer.y = tonumber(event[1]), tonumber(event[2])
    call(pointer.held and "Motion" or "PassiveMotion", pointer.x, pointer.y)
  elseif BUTTONS[name] then
    pointer.held = down
    call("Mouse", BUTTONS[name], down and GLUT_DOWN or GLUT_UP, pointer.x, pointer.y)
  elseif special then
    call(down and "Special" or "SpecialUp", special, pointer.x, pointer.y)
  else
    call(down and "Keyboard" or "KeyboardUp", NAMED_KEYS[name] or name, pointer.x, pointer.y)
  end
end

local function run_due_timers()
  local waiting = timers
  timers = {}
  for _, timer in ipairs(waiting) do
    if timer.due_ms <= elapsed_ms() then timer.run(timer.value) else timers[#timers + 1] = timer end
  end
end

function loop.reshape()
  if callbacks.Reshape then
    callbacks.Reshape(loop.width, loop.height)
  else
    glViewport(0, 0, loop.width, loop.height)
  end
end

function loop.run_frame()
  for _, event in ipairs(events) do
    if event.frame == frame then deliver(event) end
  end
  if frame > 1 then
    run_due_timers()
    call("Idle")
  end
  if posted then
    posted = false
    call("Display")
  end
  frame = frame + 1
end

for name in CALLBACKS:gmatch("%a+") do
  G["glut" .. name .. "Func"] = function(callback) callbacks[name] = callback end
end
for name in WITHOUT_EFFECT:gmatch("%a+") do
  G["glut" .. name] = function() end
end

function G.glutInitWindowSize(width, height)
  if not loop.opened then loop.width, loop.height = floor(width), floor(height) end
end

function G.glutCreateWindow()
  loop.opened = true
  host.open(loop.width, loop.height)
  return 1
end

function G.glutPostRedisplay()
  posted = true
end

function G.glutTimerFunc(delay_ms, run, value)
  timers[#timers + 1] = { due_ms = elapsed_ms() + delay_ms, run = run, value = value }
end

function G.glutGet(what)
  return what == GLUT_WINDOW_WIDTH and loop.width
    or what == GLUT_WINDOW_HEIGHT and loop.height
    or what == GLUT_ELAPSED_TIME and elapsed_ms()
    or nil
end

function G.glutGetModifiers()
  return 0
end

return loop
