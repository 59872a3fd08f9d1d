-- GLU's quadrics with each kind of normal, and turned inside out.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.quadrics {
  function(quadric) gluQuadricNormals(quadric, GLU_SMOOTH) end,
  function(quadric) gluQuadricNormals(quadric, GLU_FLAT) end,
  function(quadric)
    gluQuadricNormals(quadric, GLU_NONE)
    glNormal3f(0.6, 0.8, 0)
  end,
  function(quadric) gluQuadricOrientation(quadric, GLU_INSIDE) end,
  function(quadric)
    gluQuadricNormals(quadric, GLU_FLAT)
    glShadeModel(GL_FLAT)
  end,
}, sheet.light)
