-- Reading the picture back: a magnifier that shows the pixels under the mouse, and how antialiasing blends an edge.

app.window { title = "Reading pixels" }
gfx.camera { eye = { 0.5, 1, 2.6 }, target = { 0.35, 0, 0 }, fov = 30, orbit = true }

local REACH, ZOOM = 10, 12 -- pixels each way from the mouse, and how large each is shown
local spot

function app.mousemoved(x, y)
  spot = { x, y }
end

local function magnifier(patch, x, y, left, top)
  local side = patch.width * ZOOM
  gfx.color("white")
  gfx.rect(left - 2, top - 2, side + 4, side + 4)
  gfx.draw(patch, left, top, side, side)
  local near, far = -REACH - 1, REACH + 2
  gfx.polyline({ { x + near, y + near }, { x + far, y + near }, { x + far, y + far }, { x + near, y + far } }, true)
  gfx.text(("red %.2f\ngreen %.2f\nblue %.2f"):format(patch:get(REACH, REACH)), left, top + side + 14)
end

function app.draw()
  gfx.material("copper")
  gfx.teapot()

  local x, y = table.unpack(spot or { gfx.project { 0, 0.25, 0 } })
  local patch = gfx.read_pixels(x - REACH, y - REACH, 2 * REACH + 1, 2 * REACH + 1) -- all that is drawn so far
  local width = app.size()
  gfx.overlay(function()
    magnifier(patch, x, y, width - patch.width * ZOOM - 30, 30)
    gfx.text("Move the mouse over the teapot", 20, 20)
  end)
end
