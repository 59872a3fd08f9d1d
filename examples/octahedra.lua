-- Modules within modules: each level is six half-size copies of the level before, which it holds by reference.

app.window { title = "Octahedra" }
scene.view3d { vrp = { 0, 0.6, 3 }, vpn = { 0, -0.6, -3 }, vup = { 0, 1, 0 }, d = 1, dv = 0.4, f = 0, b = 6 }

local CORNERS = { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }
local COLORS = { "tomato", "orange", "gold", "mediumseagreen", "deepskyblue", "orchid" }

local function subdivide(part, colors)
  local whole = scene.module()
  for i, corner in ipairs(CORNERS) do
    if colors then whole:color(colors[i]) end -- a part with no colour of its own inherits this one
    whole:identity():scale(0.5):translate(vec3(corner) / 4):add(part)
  end
  return whole
end

local levels, plain = {}, scene.module():octahedron()
for level = 1, 4 do
  levels[level] = subdivide(plain, COLORS):identity():color("white"):scale(1.3):octahedron("framed")
  plain = subdivide(plain)
end

function app.draw()
  gfx.rotate(25 + 20 * app.time(), 0, 1, 0)
  gfx.draw(levels[ui.slider("level", 1, #levels, 3, 1)])
end
