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

  for row = 1, rows do
    for column = 1, columns do
      gfx.push("pyramid")
      gfx.translate((column - (columns + 1) / 2) * 1.2, 0.45, (row - (rows + 1) / 2) * 1.2)
      gfx.pyramid(0.8, 0.9)
      gfx.pop()
    end
  end
end
