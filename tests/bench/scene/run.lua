-- What a scene graph costs before any pixel is drawn: moving some nodes, then walking all of them into the frame.

local canvas = require "gimbal.core.canvas"

local NODES, MOVING, FRAMES = 100000, 1000, 101

-- Each node has `fan` children, level by level.
local function build(count, fan, describe)
  local nodes = { scene.node() }
  for i = 2, count do
    nodes[i] = nodes[(i - 2) // fan + 1]:add(describe(i))
  end
  return nodes
end

local function median_ms(step)
  local times = {}
  for frame = 1, FRAMES do
    local start = os.clock()
    step(frame)
    times[frame] = os.clock() - start
  end
  table.sort(times)
  return 1000 * times[FRAMES // 2 + 1]
end

local function measure(title, count, fan, describe)
  local start = os.clock()
  local nodes = build(count, fan, describe)
  local build_seconds = os.clock() - start
  local function move(frame)
    for i = 1, count * MOVING // NODES do
      nodes[(i * 7919 + frame) % count + 1].position = { frame, i, 0 }
    end
  end
  local whole = median_ms(function(frame)
    move(frame)
    canvas.begin_frame()
    gfx.draw(nodes[1])
  end)
  print(("%-34s %6.2f ms a frame, of which moving %.2f; built in %.2f s"):format(title, whole, median_ms(move),
    build_seconds))
end

local function cube(i)
  return { shape = "cube", position = { i % 7, i % 5, i % 3 }, color = { i % 2, 0.5, 0.5 } }
end

-- The first frame is traced, and so is no measure.
app.window { width = 64, height = 64 }
app.frame()
app.frame()

measure("100,000 cubes, 1% moving", NODES, 10, cube)
measure("the same, each with a name", NODES, 10, function(i)
  local given = cube(i)
  given.name = "cube " .. i
  return given
end)
measure("100,000 nodes with no shape", NODES, 10, function(i)
  return { position = { i % 7, i % 5, i % 3 } }
end)
measure("100,000 cubes in a binary tree", NODES, 2, cube)
measure("a chain of 10,000 cubes", 10000, 1, cube)
os.exit()
