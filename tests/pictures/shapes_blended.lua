-- GLUT's solids blended, where the order of their triangles decides which back faces show.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Solid"), function()
  sheet.light()
  glMaterialfv(GL_FRONT, GL_DIFFUSE, { 1, 1, 1, 0.6 })
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
  glEnable(GL_BLEND)
end)
