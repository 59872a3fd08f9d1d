-- A polymer is drawn as beads and bonds. Every bond is the same cylinder, under a different transform.

gfx.camera { eye = { 1.5, 3.5, 8 }, target = { 0.3, 1.2, 0 }, fov = 38, orbit = true }

gfx.push("floor")
gfx.color("slategray")
gfx.translate(0.5, -0.1, 0.25)
gfx.box(7, 0.2, 5)
gfx.pop()

-- gfx.cylinder(1, 1) has a radius of 1 and a height of 1. It is centred, and its axis is y.
local function bond(a, b)
  gfx.push("bond")
  gfx.color("silver")
  local along = b - a
  local axis = vec3(0, 1, 0):cross(along)
  gfx.translate((a + b) / 2)
  if axis:length() > 1e-6 then
    gfx.rotate(math.deg(math.acos(along.y / along:length())), axis)
  end
  gfx.scale(0.1, along:length(), 0.1)
  gfx.cylinder(1, 1)
  gfx.pop()
end

function app.draw()
  local last = vec3(ui.slider("x", -3, 3, 2.2), ui.slider("y", 0, 3, 2), ui.slider("z", -2, 2, 1))
  local beads = { vec3(-1.8, 0.8, 0.6), vec3(-0.6, 2.2, -0.5), vec3(1, 1.6, 0), last }
  for i, bead in ipairs(beads) do
    gfx.push("bead")
    gfx.color("dodgerblue")
    gfx.translate(bead)
    gfx.sphere(0.25)
    gfx.pop()
    if i > 1 then
      bond(beads[i - 1], bead)
    end
  end
end
