-- Of GLUT's solids only the teapot has texture coordinates; the rest take the current ones.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Solid"), function()
  sheet.light()
  sheet.texture(GL_LINEAR)
  glTexCoord2f(0.8, 0.55)
end)
