-- The current coordinate frame, as axes over the picture, with the world's and those saved by pushes faint.
-- They are a layer, so a solid never hides them and a screenshot never has them.

local canvas = require "gimbal.core.canvas"
local core = require "gimbal.core.stage"
local gfx = require "gimbal.gfx"
local layers = require "gimbal.layers"
local loop = require "gimbal.loop"
local mat4 = require "gimbal.mat4"
local vec3 = require "gimbal.vec3"

local axes = { are_wanted = true }

local ORDER, MOST_FRAMES, HEAD_PIXELS = 5, 8, 12
local AXES = { { "x", "#f0524a", vec3(1, 0, 0) }, { "y", "#5cc45c", vec3(0, 1, 0) }, { "z", "#4a90f0", vec3(0, 0, 1) } }

---@class Arrow In the window's pixels.
---@field from vec3
---@field to vec3
---@field axis table
---@field is_current boolean

local frames ---@type mat4[] The current one last.
local arrows, signature = {}, "" ---@type Arrow[], string

---@param arrow Arrow
local function draw_arrow(arrow)
  local span = arrow.to - arrow.from
  local along = span:length() > 1 and span:normalized() or vec3(0.7, 0.7, 0)
  local head = math.min(HEAD_PIXELS, span:length() / 2)
  local neck, across = arrow.to - head * along, 0.4 * head * vec3(-along.y, along.x, 0)
  gfx.color(arrow.axis[2], arrow.is_current and 1 or 0.4)
  gfx.line_width(arrow.is_current and 2.5 or 1.5)
  gfx.line(arrow.from, arrow.is_current and neck or arrow.to)
  if arrow.is_current then
    gfx.polygon { arrow.to, neck + across, neck - across }
    local label = arrow.to + 12 * along
    gfx.text(arrow.axis[1], label.x, label.y - 11, { size = 18, align = "center" })
  end
end

local layer = layers.add {
  order = ORDER,
  visible = false,
  draw = function()
    for _, arrow in ipairs(arrows) do
      draw_arrow(arrow)
    end
  end,
}

---@param point vec3
---@return vec3?
local function in_window(point)
  local succeeded, x, y, depth = pcall(gfx.project, point)
  local is_seen = succeeded and depth >= 0 and depth <= 1 and math.abs(x) + math.abs(y) < 1e6
  return is_seen and vec3(x, y, 0) or nil
end

---Between frames the toolkit's transform is the identity, while a classic program's is still the current frame.
local function project()
  local is_classic, texts = canvas.is_classic(), {}
  arrows = {}
  for i, frame in ipairs(is_classic and { mat4.scaling(0.5) } or frames) do
    local from = in_window(frame * vec3(0, 0, 0))
    for _, axis in ipairs(from and AXES or {}) do
      local to = in_window(frame * axis[3])
      arrows[#arrows + 1] = to and { from = from, to = to, axis = axis, is_current = is_classic or i == #frames }
      texts[#texts + 1] = from .. " " .. tostring(to)
    end
  end
  if table.concat(texts) ~= signature then
    signature = table.concat(texts)
    layers.redraw()
  end
end

---Takes the frames from the stage, which must be open.
function axes.follow()
  frames = { mat4() }
  for level = 1, math.maxinteger do
    local matrix = core.matrix(level)
    if not matrix then
      break
    elseif matrix ~= frames[#frames] then
      frames[math.min(#frames + 1, MOST_FRAMES)] = matrix
    end
  end
  layers.show(layer, axes.are_wanted and loop.host.is_live)
end

function axes.hide()
  layers.show(layer, false)
end

loop.listen {
  reset = axes.hide,
  on_render = function()
    if layer.visible then
      project()
    end
  end,
}

return axes
