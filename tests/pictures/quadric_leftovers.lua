-- GLU's quadrics leave their last normal and texture coordinates current, and GLUT's solids leave them alone.
local sheet = require "support.sheet"

local quadric = gluNewQuadric()
gluQuadricTexture(quadric, GL_TRUE)
sheet.solid(sheet.each({
  function() gluSphere(quadric, 0.5, 8, 6) end,
  function() gluCylinder(quadric, 0.5, 0.2, 0.6, 8, 1) end,
  function() gluPartialDisk(quadric, 0.2, 0.5, 8, 1, 0, 200) end,
  function() gluSphere(gluNewQuadric(), 0.5, 8, 6) end,
  function() glutSolidCube(0.7) end,
  function() glutSolidTeapot(0.4) end,
}, function(draw)
  glNormal3f(0.8, 0.6, 0)
  glTexCoord2f(0.8, 0.7)
  draw()
  glTranslatef(0, 0, -0.1)
  glRectf(-1, -1, 1, 1)
end), function()
  sheet.light()
  sheet.texture(GL_LINEAR)
end)
