-- The GLUT calls that set up and change the window. The table also holds the rest of GLUT's window side.

local check = require "gimbal.check"
local constants = require "gimbal.core.constants"
local controls = require "gimbal.loop.controls"
local glut = require "gimbal.classic.state"
local loop = require "gimbal.loop"
local surface = require "gimbal.loop.surface"

local state, to_integer = glut.state, glut.to_integer

local calls = {}

local MULTISAMPLES = 4

local CURSORS = {
  [constants.GLUT_CURSOR_NONE] = "hidden",
  [constants.GLUT_CURSOR_TEXT] = "text",
  [constants.GLUT_CURSOR_CROSSHAIR] = "crosshair",
  [constants.GLUT_CURSOR_FULL_CROSSHAIR] = "crosshair",
  [constants.GLUT_CURSOR_INFO] = "hand",
  [constants.GLUT_CURSOR_LEFT_RIGHT] = "left_right",
  [constants.GLUT_CURSOR_UP_DOWN] = "up_down",
}

---@param name string
---@return integer width, integer height
local function check_size(name, width, height)
  return check.integer(name, 1, to_integer(name, 1, width), 1, surface.MOST_PIXELS),
    check.integer(name, 2, to_integer(name, 2, height), 1, surface.MOST_PIXELS)
end

---@param name string
---@return integer x, integer y
local function check_position(name, x, y)
  local function clamp(place, value)
    return math.max(-surface.MOST_PIXELS, math.min(to_integer(name, place, value), surface.MOST_PIXELS))
  end
  return clamp(1, x), clamp(2, y)
end

---Accepted with any arguments, and needed for nothing: there is one window, and one kind of context.
--- @names glutInit glutInitContextVersion glutInitContextProfile glutInitContextFlags glutSetWindow
--- @example glutInit()
function calls.glutInit() end
for _, name in ipairs { "glutInitContextVersion", "glutInitContextProfile", "glutInitContextFlags", "glutSetWindow" } do
  calls[name] = calls.glutInit
end

---Chooses the kind of window. GLUT_DOUBLE and GLUT_MULTISAMPLE matter; there is always a depth buffer.
---@param mode integer Flags joined with |.
--- @names glutInitDisplayMode
--- @example glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
function calls.glutInitDisplayMode(mode)
  mode = to_integer("glutInitDisplayMode", 1, mode)
  state.mode = state.has_window and state.mode or mode
end

---Sets the size of the window that `glutCreateWindow` will make, in place of 300 by 300.
---@param width integer
---@param height integer
--- @names glutInitWindowSize
--- @example glutInitWindowSize(640, 480)
function calls.glutInitWindowSize(width, height)
  state.width, state.height = check_size("glutInitWindowSize", width, height)
end

---Sets where on the screen the window will open. A negative number leaves it to the desktop.
---@param x integer
---@param y integer
--- @names glutInitWindowPosition
--- @example glutInitWindowPosition(100, 100)
function calls.glutInitWindowPosition(x, y)
  x, y = check_position("glutInitWindowPosition", x, y)
  local is_chosen = x >= 0 and y >= 0
  state.x, state.y = is_chosen and x or nil, is_chosen and y or nil
end

---Makes the window, which appears when there is first something to show.
---@param title? string
---@return integer window Always 1.
--- @names glutCreateWindow
--- @example glutCreateWindow("My first triangle")
function calls.glutCreateWindow(title)
  if state.has_window then
    check.fail("glutCreateWindow", "there is a window already, and a script can have only one; use viewports")
  end
  surface.request {
    title = title ~= nil and check.string("glutCreateWindow", 1, title) or nil,
    width = state.width,
    height = state.height,
    x = state.x,
    y = state.y,
    samples = state.mode & constants.GLUT_MULTISAMPLE ~= 0 and MULTISAMPLES or 1,
  }
  state.has_window = true
  return 1
end

---Closes the window, which ends the main loop.
--- @names glutDestroyWindow
--- @example glutKeyboardFunc(function() glutDestroyWindow(glutGetWindow()) end)
function calls.glutDestroyWindow()
  loop.is_over = true
end

---Changes the window's title.
---@param title string
--- @names glutSetWindowTitle
--- @example glutSetWindowTitle("Score: 10")
function calls.glutSetWindowTitle(title)
  surface.request { title = check.string("glutSetWindowTitle", 1, title) }
end

---Asks for another size, leaving full screen. The reshape function hears of it in a later frame.
---@param width integer
---@param height integer
--- @names glutReshapeWindow
--- @example glutReshapeWindow(800, 600)
function calls.glutReshapeWindow(width, height)
  width, height = check_size("glutReshapeWindow", width, height)
  surface.request { width = width, height = height, is_full_screen = false }
end

---Moves the window, leaving full screen.
---@param x integer
---@param y integer
--- @names glutPositionWindow
--- @example glutPositionWindow(50, 50)
function calls.glutPositionWindow(x, y)
  x, y = check_position("glutPositionWindow", x, y)
  surface.request { x = x, y = y, is_full_screen = false }
end

---Fills the screen. Off screen, the size stays as it is.
--- @names glutFullScreen
--- @example glutFullScreen()
function calls.glutFullScreen()
  surface.request { is_full_screen = true }
end

---Goes back from full screen to the window as it was.
--- @names glutLeaveFullScreen
--- @example glutLeaveFullScreen()
function calls.glutLeaveFullScreen()
  surface.request { is_full_screen = false }
end

---Changes how the pointer looks. A shape that not every desktop has becomes the arrow.
---@param cursor integer Such as GLUT_CURSOR_NONE, GLUT_CURSOR_CROSSHAIR or GLUT_CURSOR_INHERIT.
--- @names glutSetCursor
--- @example glutSetCursor(GLUT_CURSOR_CROSSHAIR)
function calls.glutSetCursor(cursor)
  surface.request { cursor = CURSORS[to_integer("glutSetCursor", 1, cursor)] or "arrow" }
end

---Moves the pointer. Off screen it does nothing, as the input file says where the pointer is.
---@param x integer Pixels from the window's left.
---@param y integer Pixels from its top.
--- @names glutWarpPointer
--- @example glutWarpPointer(150, 150)
function calls.glutWarpPointer(x, y)
  x, y = check_position("glutWarpPointer", x, y)
  if surface.is_open and loop.host.is_live then
    loop.host.move_pointer(x, y)
    controls.x, controls.y = x, y
  end
end

---Chooses whether a held key calls the keyboard functions again and again.
---@param mode integer GLUT_KEY_REPEAT_OFF, GLUT_KEY_REPEAT_ON or GLUT_KEY_REPEAT_DEFAULT.
--- @names glutSetKeyRepeat
--- @example glutSetKeyRepeat(GLUT_KEY_REPEAT_OFF)
function calls.glutSetKeyRepeat(mode)
  state.ignores_repeats = to_integer("glutSetKeyRepeat", 1, mode) == constants.GLUT_KEY_REPEAT_OFF
end

---The same choice as `glutSetKeyRepeat`, the other way round.
---@param ignore boolean|integer
--- @names glutIgnoreKeyRepeat
--- @example glutIgnoreKeyRepeat(true)
function calls.glutIgnoreKeyRepeat(ignore)
  state.ignores_repeats = to_integer("glutIgnoreKeyRepeat", 1, ignore) ~= 0
end

---With GLUT_ACTION_ON_WINDOW_CLOSE, chooses whether `glutMainLoop` returns. Other options have no effect.
---@param option integer
---@param value integer GLUT_ACTION_EXIT, or GLUT_ACTION_GLUTMAINLOOP_RETURNS.
--- @names glutSetOption
--- @example glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS)
function calls.glutSetOption(option, value)
  option, value = to_integer("glutSetOption", 1, option), to_integer("glutSetOption", 2, value)
  if option == constants.GLUT_ACTION_ON_WINDOW_CLOSE then
    state.action_on_close = value
  end
end

for _, more in ipairs { (require "gimbal.classic.callbacks"), (require "gimbal.classic.queries") } do
  for name, call in pairs(more) do
    calls[name] = call
  end
end

return calls
