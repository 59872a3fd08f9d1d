-- A script for gimbal: runs the script that it is given, and prints a chunk that returns what its last frame held.

local canvas = require "gimbal.core.canvas"
local frame = require "gimbal.core.frame"

local path = ...
local seen, texts, eye = nil, {}, nil

local function spy(module, name, note)
  local call = module[name]
  module[name] = function(...)
    note(...)
    return call(...)
  end
end

local function as_list(point)
  return ("{ %.9g, %.9g, %.9g }"):format(point.x or point[1], point.y or point[2], point.z or point[3])
end

local function describe(draw)
  return ("{ group = %q, center = %s, size = %s }"):format(draw.group, as_list(draw.center),
    as_list(draw.matrix:direction(draw.size)))
end

spy(gfx, "text", function(text) texts[#texts + 1] = text end)
spy(gfx, "camera", function(camera) eye = camera.eye end)
spy(canvas, "end_frame", function()
  seen, texts = { draws = frame.draws(), text = table.concat(texts, "\n") }, {}
end)

spy(canvas, "close", function()
  print(("return { text = %q, eye = %s,"):format(seen.text, eye and as_list(eye)))
  for _, draw in ipairs(seen.draws) do
    print(describe(draw) .. ",")
  end
  print("}")
end)

dofile(path)
