-- One shape, placed many times by a pair of loops.

gfx.camera { eye = { 2.5, 4.5, 8 }, target = { 0.3, 0, 0 }, fov = 36, orbit = true }

gfx.push("floor")
gfx.color("slategray")
gfx.translate(0.5, -0.1, 0.25)
gfx.box(7, 0.2, 5)
gfx.pop()

function app.draw()
  local rows = ui.slider("rows", 1, 4, 3, 1)
  local columns = ui.slider("columns", 1, 5, 5, 1)
  gfx.color("#e9c46a")

  gfx.translate(columns / 10, 0, rows / 10) -- replace this with loops, and a push and a pop for each pyramid
  gfx.pyramid(0.8, 0.9)
end
