local content = require "support.content"

content.match_classic()

-- SDL's cube reaches from -1 to 1.
local function write_scene(file)
  for _, item in ipairs(content.items) do
    file:write(("push translate %g %g %g "):format(item.x, item.y, item.z))
    file:write(("diffuse %g %g %g\n"):format(item.red, item.green, item.blue))
    if not item.boxes then file:write("scale", (" " .. content.RADIUS):rep(3), " sphere\n") end
    for _, box in ipairs(item.boxes or {}) do
      file:write(("push translate %g %g %g "):format(box[1], box[2], box[3]))
      file:write(("scale %g %g %g cube pop\n"):format(box[4] / 2, box[5] / 2, box[6] / 2))
    end
    file:write("pop\n")
  end
  file:close()
end

local stem = os.tmpname()
write_scene(assert(io.open(stem .. ".sdl", "w")))
local root = scene.load(stem .. ".sdl")
os.remove(stem .. ".sdl")
os.remove(stem)

function app.draw()
  gfx.rotate(60 * app.time(), 0, 1, 0)
  gfx.draw(root)
end
