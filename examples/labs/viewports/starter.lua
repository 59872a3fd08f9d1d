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
  gfx.viewport(0, 0, width, height, function() -- make this the left half, and add the right
    gfx.camera { eye = { 3, 2, 5 } }
    house()
  end)
end
