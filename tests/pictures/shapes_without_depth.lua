-- GLUT's solids with no depth test, as a first program draws them.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Solid"), function()
  sheet.light()
  glDisable(GL_DEPTH_TEST)
end)
