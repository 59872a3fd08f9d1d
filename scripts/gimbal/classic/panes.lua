-- Gives each window its own OpenGL state and pixels, once a program has a second one. The script's calls go to the
-- current window's pane. The rest of gimbal knows one canvas, so its calls are sent to the root's, where the others
-- are pasted at the end of each frame.

local canvas = require "gimbal.core.canvas"
local core = require "gimbal.core.panes"
local overlay = require "gimbal.core.overlay"
local state = require("gimbal.classic.state").state
local surface = require "gimbal.loop.surface"

local panes = { add = core.add, remove = core.remove }

local selected, needs_pasting = 0, false
local resize, end_frame, has_drawn, reset = canvas.resize, canvas.end_frame, canvas.has_drawn, canvas.reset

---@param pane integer
function panes.select(pane)
  if pane ~= selected then
    core.select(pane)
    selected = pane
  end
end

---Calls a function with a window's pane as the canvas.
---@param window GlutWindow
---@param fn function
local function inside(window, fn, ...)
  local before = selected
  local _ <close> = setmetatable({}, { __close = function() panes.select(before) end })
  panes.select(window.pane)
  return fn(...)
end

---@param window GlutWindow
function panes.resize(window)
  inside(window, resize, window.width, window.height, 1, surface.samples())
end

---Call it when a window has moved, or come or gone.
function panes.rearrange()
  needs_pasting = true
end

---@param window GlutWindow
---@return boolean has_changed
local function compose(window, ...)
  local has_changed = inside(window, end_frame, ...) or needs_pasting
  for _, child in ipairs(window.children) do
    has_changed = compose(child, ...) or has_changed
  end
  for _, child in ipairs(has_changed and window.children or {}) do
    if not child.is_hidden then
      inside(window, core.paste, child.pane, child.x, child.y)
    end
  end
  return has_changed
end

function canvas.end_frame(...)
  local has_changed = compose(state.root, ...)
  needs_pasting = false
  return has_changed
end

function canvas.has_drawn()
  return state.root.children[1] ~= nil or inside(state.root, has_drawn)
end

function canvas.reset(...)
  reset(...)
  selected, state.root.pane = 0, 0
end

for module, names in pairs {
  [canvas] = { "size", "resize", "present", "picture" },
  [overlay] = { "record", "over_picture" },
} do
  for _, name in ipairs(names) do
    local fn = module[name]
    module[name] = function(...)
      return inside(state.root, fn, ...)
    end
  end
end

return panes
