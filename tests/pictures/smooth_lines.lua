-- Antialiased lines.
local sheet = require "support.sheet"
local star = require "support.star"

sheet.flat(sheet.each({ 0.5, 1, 1.5, 2, 4, 8 }, function(width) star(GL_LINES, width, GL_LINE_SMOOTH) end))
