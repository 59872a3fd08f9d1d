-- For specs of scene and model files: loads them from text, and says what a tree draws.

local assert = require "luassert"
local canvas = require "gimbal.core.canvas"
local frame = require "gimbal.core.frame"
local process = require "support.process"

local scene_files = {}

-- Loads `text`, saved under `name` beside any other files.
function scene_files.load(name, text, others)
  return scene.load(process.write(process.folder(others) .. "/" .. name, text))
end

function scene_files.draws(node)
  canvas.reset()
  gfx.draw(node)
  local draws = frame.draws()
  canvas.reset()
  return draws
end

function scene_files.primitives(node)
  local count = 0
  for _, draw in ipairs(scene_files.draws(node)) do
    count = count + draw.primitives
  end
  return count
end

-- The low corner, then the high one; `within` may give a tolerance.
function scene_files.assert_bounds(expected, node)
  local low, high = node:bounds()
  assert.near_vector(expected, { low.x, low.y, low.z, high.x, high.y, high.z }, expected.within)
end

-- Runs `gimbal export` on a file, and gives the path of what it wrote.
function scene_files.export(path, name)
  local output = process.folder() .. "/" .. name
  local result = process.gimbal { "export", path, "-o", output, "--size", "32x32" }
  assert.same({ 0, "" }, { result.status, result.stderr })
  return output
end

-- The triangles of a binary STL, each as twelve numbers: its normal, then its corners.
function scene_files.triangles(path)
  local bytes, triangles = process.read(path), {}
  for i = 1, ("<I4"):unpack(bytes, 81) do
    triangles[i] = { ("<" .. ("f"):rep(12)):unpack(bytes, 35 + 50 * i) }
    triangles[i][13] = nil
  end
  assert.equal(84 + 50 * #triangles, #bytes)
  return triangles
end

-- Changes a few places in `text`: drops a span, repeats one, or puts in a byte or one of `pieces`.
function scene_files.mutate(text, pieces)
  for _ = 1, math.random(3) do
    local from, other = math.random(#text), math.random(#text)
    local choices = { "", text:sub(other, other + 30), string.char(math.random(0, 255)), pieces[math.random(#pieces)] }
    text = text:sub(1, from) .. choices[math.random(#choices)] .. text:sub(from + math.random(8))
  end
  return text
end

return scene_files
