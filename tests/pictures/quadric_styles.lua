-- GLU's quadrics as lines, silhouettes and points, and as the edges and corners of their faces.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.quadrics {
  function(quadric) gluQuadricDrawStyle(quadric, GLU_LINE) end,
  function(quadric) gluQuadricDrawStyle(quadric, GLU_SILHOUETTE) end,
  function(quadric) gluQuadricDrawStyle(quadric, GLU_POINT) end,
  function() glPolygonMode(GL_FRONT_AND_BACK, GL_LINE) end,
  function() glPolygonMode(GL_FRONT_AND_BACK, GL_POINT) end,
}, function() glPointSize(3) end)
