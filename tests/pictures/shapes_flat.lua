-- GLUT's solids flat-shaded, which shows the last vertex of each triangle.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Solid"), function()
  sheet.light()
  glShadeModel(GL_FLAT)
end)
