-- GLUT's wire shapes, lit.
local sheet = require "support.sheet"
local shapes = require "support.shapes"

sheet.solid(shapes.glut("Wire"), sheet.light)
