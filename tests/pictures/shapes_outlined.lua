-- The edges of the front faces of GLUT's solids.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Solid"), function()
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE)
  glEnable(GL_CULL_FACE)
end)
