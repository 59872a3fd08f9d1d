-- Where text begins and ends in all nine fonts. The letters differ from GLUT's, so they are masked, and bars mark the
-- pen's place after each one and the widths that GLUT reports.
-- tolerance: 0%
-- frames: 1
require "glut"

local WIDTH, ROW = 1700, 24
local BITMAPS = {
  GLUT_BITMAP_8_BY_13, GLUT_BITMAP_9_BY_15, GLUT_BITMAP_TIMES_ROMAN_10, GLUT_BITMAP_TIMES_ROMAN_24,
  GLUT_BITMAP_HELVETICA_10, GLUT_BITMAP_HELVETICA_12, GLUT_BITMAP_HELVETICA_18,
}

local function unseen(draw, ...)
  glColorMask(false, false, false, false)
  draw(...)
  glColorMask(true, true, true, true)
end

local function bitmap_row(font, y)
  glRasterPos2i(2, y)
  for code = 32, 126 do
    unseen(glutBitmapCharacter, font, code)
    local x = math.floor(glGetFloatv(GL_CURRENT_RASTER_POSITION)[1] + 0.5)
    glRecti(x, y, x + 1, y + glutBitmapWidth(font, code))
  end
  glRecti(0, y - 2, glutBitmapLength(font, "The quick brown fox"), y - 1)
end

local function stroke_row(font, y)
  glPushMatrix()
  glTranslatef(2.3, y, 0)
  glScalef(0.16, 0.16, 1)
  glRecti(0, -14, glutStrokeLength(font, "The quick brown fox"), -7)
  for code = 32, 126 do
    unseen(glutStrokeCharacter, font, code)
    glRecti(0, 0, 12, glutStrokeWidth(font, code))
  end
  glPopMatrix()
end

glutInitWindowSize(WIDTH, 10 * ROW)
glutCreateWindow("fonts")
gluOrtho2D(0, WIDTH, 0, 10 * ROW)
glutDisplayFunc(function()
  for row, font in ipairs(BITMAPS) do bitmap_row(font, (row - 1) * ROW + 4) end
  stroke_row(GLUT_STROKE_ROMAN, 7 * ROW + 4)
  stroke_row(GLUT_STROKE_MONO_ROMAN, 8 * ROW + 4)
  glFlush()
end)
glutMainLoop()
