-- GLUT's solids without their front faces, lit on both sides.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Solid"), function()
  sheet.light()
  glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE)
  glMaterialfv(GL_BACK, GL_DIFFUSE, { 0.3, 1, 0.4, 1 })
  glCullFace(GL_FRONT)
  glEnable(GL_CULL_FACE)
end)
