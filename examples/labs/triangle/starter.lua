-- Everything on the screen is made of triangles, and each triangle of three vertices.

gfx.camera { eye = { 0.3, 0.7, 4 }, target = { 0.3, 0.7, 0 }, orbit = true }
gfx.axes(1.9)
gfx.shading("unlit")

gfx.begin("triangles")
gfx.color(1, 1, 1)
gfx.vertex(0, 0, 0) -- make this one red, at (-1, 0, 0),
gfx.vertex(0.5, 0, 0) -- this one green, at (1.5, 0, 0),
gfx.vertex(0, 0.5, 0) -- and this one blue, at (0.5, 1.5, 0)
gfx.finish()
