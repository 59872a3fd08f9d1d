-- What `require "glut"` adds to a script's globals. Loading this gives the run OpenGL's defaults.

require("gimbal.core.canvas").use_classic()
require("gimbal.loop.surface").request {} -- a window that is open already changes its samples

local FONTS = { -- numbered as in core/text/glut_font.h
  GLUT_STROKE_ROMAN = 0,
  GLUT_STROKE_MONO_ROMAN = 1,
  GLUT_BITMAP_9_BY_15 = 2,
  GLUT_BITMAP_8_BY_13 = 3,
  GLUT_BITMAP_TIMES_ROMAN_10 = 4,
  GLUT_BITMAP_TIMES_ROMAN_24 = 5,
  GLUT_BITMAP_HELVETICA_10 = 6,
  GLUT_BITMAP_HELVETICA_12 = 7,
  GLUT_BITMAP_HELVETICA_18 = 8,
}

local classic = {}

for module in ([[core.constants core.gl classic.callbacks classic.devices classic.game_mode classic.menus
  classic.queries classic.strings classic.subwindows classic.suffixless classic.window]]):gmatch("%S+") do
  for name, value in pairs(require("gimbal." .. module)) do
    classic[name] = value
  end
end
for name, font in pairs(FONTS) do
  classic[name] = font
end

return classic
