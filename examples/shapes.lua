-- The ready-made shapes. With no arguments, each is centred on the origin and fits the unit cube.

app.window { title = "Shapes" }
gfx.camera { eye = { 0, 0, 14 }, fov = 24, orbit = true }

local SHAPES = {
  { "cube", "#e76f51" }, { "sphere", "#f4a261" }, { "cylinder", "#e9c46a" }, { "cone", "#8ab17d" },
  { "pyramid", "#2a9d8f" }, { "torus", "#4ea8de" }, { "teapot", "#f1e3c8" }, { "plane", "#9d8df1" },
  { "tetrahedron", "hotpink" }, { "octahedron", "gold" }, { "dodecahedron", "#52b788" }, { "icosahedron", "#5390d9" },
}

local is_wire = false

function app.draw()
  if input.pressed("w") then is_wire = not is_wire end
  gfx.text("W: wireframe", 20, 20)
  gfx.wireframe(is_wire)
  for i, shape in ipairs(SHAPES) do
    local name, color = shape[1], shape[2]
    gfx.push(name)
    gfx.translate((i - 1) % 4 * 2.1 - 3.15, 1.8 - (i - 1) // 4 * 1.75, 0)
    gfx.label(name, { 0, -0.88, 0 }, { size = 18 })
    gfx.rotate(22, 1, 0, 0)
    gfx.rotate(20 * app.time() - 15, 0, 1, 0)
    gfx.color(color)
    gfx[name]()
    gfx.pop()
  end
end
