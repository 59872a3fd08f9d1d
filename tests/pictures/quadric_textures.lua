-- The texture coordinates of GLU's quadrics, from outside and from inside.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.quadrics {
  function(quadric) gluQuadricTexture(quadric, GL_TRUE) end,
  function(quadric)
    gluQuadricTexture(quadric, GL_TRUE)
    gluQuadricOrientation(quadric, GLU_INSIDE)
    glEnable(GL_CULL_FACE)
  end,
}, sheet.texture)
