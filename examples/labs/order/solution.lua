-- The transform nearest to a shape acts on it first.

gfx.camera { eye = { 2, 5.5, 7.5 }, target = { 0.4, 0, 0 }, fov = 38, orbit = true }
gfx.axes(1.2)

gfx.push("floor")
gfx.color("slategray")
gfx.translate(0.5, -0.1, 0.25)
gfx.box(7, 0.2, 5)
gfx.pop()

function app.draw()
  local angle = ui.slider("angle", -180, 180, 50)

  gfx.push("red box")
  gfx.color("tomato")
  gfx.rotate(angle, 0, 1, 0)
  gfx.translate(2, 0.25, 0)
  gfx.box(1, 0.5, 0.5)
  gfx.pop()

  gfx.push("blue box")
  gfx.color("dodgerblue")
  gfx.translate(-2, 1, 0)
  gfx.rotate(angle, 0, 1, 0)
  gfx.box(1.6, 0.8, 0.6)
  gfx.pop()
end
