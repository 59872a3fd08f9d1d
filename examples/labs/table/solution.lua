-- Each part is placed, then stretched, between a push and a pop.

gfx.camera { eye = { 0.9, 0.7, 1.7 }, target = { 0.4, 0.16, 0.4 }, fov = 40, orbit = true }
gfx.grid(2, 0.1)
gfx.material("wood")
gfx.translate(0.4, 0, 0.4)

gfx.push("top")
gfx.translate(0, 0.3, 0)
gfx.scale(0.6, 0.02, 0.6)
gfx.cube()
gfx.pop()

local function leg(x, z)
  gfx.push("leg")
  gfx.translate(x, 0.15, z)
  gfx.scale(0.02, 0.3, 0.02)
  gfx.cube()
  gfx.pop()
end

local distance = 0.95 * 0.6 / 2 - 0.02 / 2
leg(distance, distance)
leg(distance, -distance)
leg(-distance, distance)
leg(-distance, -distance)
