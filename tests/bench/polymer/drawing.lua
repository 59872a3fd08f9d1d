-- A running 10,000-bead chain in the default view, as a "coil" or packed into a box as a "melt".

local is_coil = arg[1] ~= "melt"
local chain = polymer.new { beads = 10000, box = not is_coil and 23 }

app.window { width = 1280, height = 720, samples = 1 }

function app.draw()
  chain:step()
  gfx.rotate(10 * app.time(), 0, 1, 0)
  chain:draw()
end
