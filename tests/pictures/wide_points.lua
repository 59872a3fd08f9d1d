-- Points of whole and fractional sizes.
local sheet = require "support.sheet"
local star = require "support.star"

sheet.flat(sheet.each({ 0.3, 1, 1.4, 1.6, 2, 2.5, 3, 4, 5, 7.7, 10, 16 }, function(size) star(GL_POINTS, size) end))
