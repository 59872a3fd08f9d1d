-- Blend factors, on a window that keeps no alpha.
local sheet = require "support.sheet"

sheet.flat(sheet.each({
  { GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA }, { GL_SRC_ALPHA, GL_ONE }, { GL_ONE, GL_ONE }, { GL_ONE, GL_ZERO },
  { GL_DST_COLOR, GL_ZERO }, { GL_ZERO, GL_SRC_COLOR }, { GL_ONE_MINUS_DST_COLOR, GL_ZERO },
  { GL_ONE, GL_ONE_MINUS_SRC_COLOR }, { GL_ONE_MINUS_SRC_ALPHA, GL_SRC_ALPHA }, { GL_DST_ALPHA, GL_ZERO },
  { GL_ONE_MINUS_DST_ALPHA, GL_DST_ALPHA }, { GL_SRC_ALPHA_SATURATE, GL_ONE },
}, function(factors)
  glColor4f(0.6, 0.4, 0.2, 0.3)
  glRectf(-1.1, -0.5, 1.1, 0.5)
  glBlendFunc(factors[1], factors[2])
  glEnable(GL_BLEND)
  sheet.square()
end))
