-- A viewport is a rectangle of the window with a camera of its own.

local function house()
  gfx.push("house")
  gfx.color("burlywood")
  gfx.box(2, 1, 1.2)
  gfx.pop()
  gfx.push("chimney")
  gfx.color("firebrick")
  gfx.translate(0.6, 0.9, 0.3)
  gfx.box(0.3, 0.8, 0.3)
  gfx.pop()
end

function app.draw()
  local width, height = app.size()
  gfx.viewport(0, 0, width / 2, height, function()
    gfx.camera { eye = { 0, 0, 5 }, ortho = 4 }
    house()
  end)
  gfx.viewport(width / 2, 0, width / 2, height, function()
    gfx.background("#2b3550")
    gfx.camera { eye = { 0, 5, 0 }, up = { 0, 0, -1 }, ortho = 4 }
    house()
  end)
end
