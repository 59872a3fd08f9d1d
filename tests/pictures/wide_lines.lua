-- Lines of whole and fractional widths, alone and joined.
local sheet = require "support.sheet"
local star = require "support.star"

local cases = {}
for _, mode in ipairs { GL_LINES, GL_LINE_LOOP } do
  sheet.each({ 0.3, 1, 1.6, 2, 5, 10 }, function(width) star(mode, width) end, cases)
end
sheet.flat(cases)
