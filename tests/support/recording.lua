-- Draws inside the test's own process, with no frame loop: much quicker than starting gimbal for each picture.
-- A spec that uses it ends with `lazy_teardown(recording.close)`.

local canvas = require "gimbal.core.canvas"
local frame = require "gimbal.core.frame"
local system = require "gimbal.core.system"

local recording = { WIDTH = 160, HEIGHT = 120 }

local context

local function open_context()
  context = system.open_offscreen()
end

-- Starts a run and its first frame. The options are `stage` (a function, for the top level), `classic`, `width`,
-- `height`, `pixel_scale` and `samples`.
function recording.start(options)
  options = options or {}
  canvas.reset()
  canvas.on_first_pixels(open_context)
  canvas.resize(options.width or recording.WIDTH, options.height or recording.HEIGHT, options.pixel_scale or 1,
    options.samples or 4)
  if options.classic then
    canvas.use_classic()
  end
  if options.stage then
    options.stage()
  end
  canvas.close_stage()
  canvas.begin_frame()
end

-- What `draw` drew, as gimbal.core.frame.draws gives it.
function recording.record(draw, options)
  recording.start(options)
  draw()
  return frame.draws()
end

local Picture = {}
Picture.__index = Picture

-- Red, green and blue.
function Picture:at(x, y)
  local red, green, blue = self.image:get(math.floor(x), math.floor(y))
  return { red, green, blue }
end

function Picture:middle()
  return self:at(self.image.width / 2, self.image.height / 2)
end

local function distance(a, b)
  return math.max(math.abs(a[1] - b[1]), math.abs(a[2] - b[2]), math.abs(a[3] - b[3]))
end

-- The pixels that `accepts(color, x, y)`: their count, and their bounds as { left, top, right, bottom }, inclusive.
function Picture:find(accepts)
  local count, left, top, right, bottom = 0, math.huge, math.huge, -1, -1
  for y = 0, self.image.height - 1 do
    for x = 0, self.image.width - 1 do
      if accepts(self:at(x, y), x, y) then
        count = count + 1
        left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
      end
    end
  end
  return count, { left, top, right, bottom }
end

function Picture:find_color(color)
  return self:find(function(seen) return distance(seen, color) < 0.01 end)
end

-- As `find`, for all that is not the colour of the top left corner.
function Picture:find_drawn()
  local background = self:at(0, 0)
  return self:find(function(seen) return distance(seen, background) > 0.01 end)
end

function Picture:count_differences(other, tolerance)
  return (self:find(function(seen, x, y) return distance(seen, other:at(x, y)) > (tolerance or 0) end))
end

function recording.picture(image)
  return setmetatable({ image = image }, Picture)
end

-- Ends the frame and gives its picture.
function recording.finish()
  canvas.end_frame()
  return recording.picture(canvas.picture())
end

-- Ends the frame, calls `update` if it is given, and begins the next.
function recording.next_frame(update)
  canvas.end_frame()
  if update then
    update()
  end
  canvas.begin_frame()
end

function recording.render(draw, options)
  recording.start(options)
  draw()
  return recording.finish()
end

function recording.close()
  canvas.reset()
  canvas.close()
  if context then
    context:close()
    context = nil
  end
end

return recording
