-- Compares what two pieces of code draw, in whatever order and however each splits its transforms.

local assert = require "luassert"
local recording = require "support.recording"

local geometry = {}

-- For each draw: its middle, the three edges of its box, its colour and its number of primitives.
local function summarize(draws)
  local rows = {}
  for i, draw in ipairs(draws) do
    local row = { draw.center:unpack() }
    for _, axis in ipairs { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1) } do
      table.move({ draw.matrix:direction(axis * draw.size):unpack() }, 1, 3, #row + 1, row)
    end
    table.move(draw.color, 1, 4, #row + 1, row)
    row[#row + 1], row.group, rows[i] = draw.primitives, draw.group, row
  end
  return rows
end

local function is_near(a, b)
  for i = 1, #a do
    if math.abs(a[i] - b[i]) > 2e-4 * (1 + math.abs(a[i])) then
      return false
    end
  end
  return true
end

-- With `with_names`, each draw must be in the same named group too.
function geometry.assert_same(draw_expected, draw_actual, with_names)
  local expected, actual = summarize(recording.record(draw_expected)), summarize(recording.record(draw_actual))
  assert.is_true(#expected > 0)
  assert.equal(#expected, #actual)
  for _, wanted in ipairs(expected) do
    local match
    for i, row in ipairs(actual) do
      match = is_near(wanted, row) and (not with_names or wanted.group == row.group) and i or match
    end
    assert(match, "nothing was drawn like " .. table.concat(wanted, " "))
    table.remove(actual, match)
  end
end

function geometry.drawing(thing)
  return function()
    gfx.draw(thing)
  end
end

function geometry.random_point(reach)
  return vec3(2 * math.random() - 1, 2 * math.random() - 1, 2 * math.random() - 1) * (reach or 1)
end

function geometry.assert_near_matrix(expected, actual, tolerance)
  assert.near_vector({ expected:unpack() }, { actual:unpack() }, tolerance)
end

return geometry
