-- Antialiased points, which are round.
local sheet = require "support.sheet"
local star = require "support.star"

sheet.flat(sheet.each({ 1, 2, 3, 5, 10, 17 }, function(size) star(GL_POINTS, size, GL_POINT_SMOOTH) end))
