-- A page of 4,000 bitmap characters. The letters are not GLUT's own, so the pictures are not compared.
-- frames: 3
-- pictures: differ
require "glut"
local animate = require "support.animate"

animate(function(frame)
  for line = 0, 39 do
    glColor3f(1, 1, line / 39)
    glRasterPos3f(-1, 0.54 - line * 0.028, -1)
    for character in ("%4d the quick brown fox jumps over the lazy dog, "):format(frame + line):rep(2):gmatch(".") do
      glutBitmapCharacter(GLUT_BITMAP_9_BY_15, character)
    end
  end
end, 10, {})
