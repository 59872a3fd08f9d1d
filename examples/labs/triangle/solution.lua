-- Everything on the screen is made of triangles, and each triangle of three vertices.

gfx.camera { eye = { 0.3, 0.7, 4 }, target = { 0.3, 0.7, 0 }, orbit = true }
gfx.axes(1.9)
gfx.shading("unlit")

gfx.push("triangle")
gfx.begin("triangles")
gfx.color(1, 0, 0)
gfx.vertex(-1, 0, 0)
gfx.color(0, 1, 0)
gfx.vertex(1.5, 0, 0)
gfx.color(0, 0, 1)
gfx.vertex(0.5, 1.5, 0)
gfx.finish()
gfx.pop()
