-- A cylinder, vertex by vertex: a strip for the side, a fan for each end, and normals that make flat faces look round.

app.window { title = "A cylinder by hand" }
gfx.camera { eye = { 2.6, 2.6, 4.6 }, orbit = true }

local slices, is_smooth = 12, true

-- The point of the unit circle at the start of a slice. It is also the side's normal there.
local function around(slice)
  local angle = 2 * math.pi * slice / slices
  return vec3(math.sin(angle), 0, math.cos(angle))
end

local function side()
  gfx.begin("triangle_strip")
  for slice = 0, slices do
    local out = around(slice)
    gfx.normal(out)
    gfx.vertex(out.x, 1, out.z)
    gfx.vertex(out.x, -1, out.z)
  end
  gfx.finish()
end

-- y is 1 or -1. The two ends run opposite ways, so that each is anticlockwise from outside.
local function cap(y)
  gfx.begin("triangle_fan")
  gfx.normal(0, y, 0)
  gfx.vertex(0, y, 0)
  for slice = 0, slices do
    local out = around(y * slice)
    gfx.vertex(out.x, y, out.z)
  end
  gfx.finish()
end

local function cylinder(color)
  gfx.color(color)
  side()
  cap(1)
  cap(-1)
end

function app.draw()
  if input.pressed("up") then slices = math.min(slices + 1, 64) end
  if input.pressed("down") then slices = math.max(slices - 1, 3) end
  if input.pressed("space") then is_smooth = not is_smooth end
  local shading = is_smooth and "phong" or "flat"
  gfx.text(("up, down: slices (%d)     space: shading (%s)"):format(slices, shading), 20, 20)

  gfx.shading(shading)
  cylinder("#4ea8de")
  gfx.color("gold")
  for slice = 1, slices do
    gfx.arrow(around(slice), 1.5 * around(slice), 0.014)
  end
  gfx.wireframe(true)
  cylinder("#16324f")
end
