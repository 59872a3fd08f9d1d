-- GLUT's solids with highlights, which show each one's normals and diagonals.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Solid"), function()
  sheet.light()
  glMaterialfv(GL_FRONT, GL_SPECULAR, { 0.7, 0.7, 0.7, 1 })
  glMaterialf(GL_FRONT, GL_SHININESS, 12)
end)
