-- Pixel formats, data types, internal formats and row alignment.
local sheet = require "support.sheet"

local cases = sheet.each({
  { GL_RGB, GL_RGB, 3 }, { GL_RGBA, GL_RGBA, 4 }, { GL_RGB, GL_BGR, 3 }, { GL_RGBA, GL_BGRA, 4 },
  { GL_LUMINANCE, GL_LUMINANCE, 1 }, { GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, 2 }, { GL_ALPHA, GL_ALPHA, 1 },
  { GL_INTENSITY, GL_LUMINANCE, 1 }, { GL_RGB, GL_RED, 1 }, { GL_LUMINANCE, GL_RGB, 3 }, { 3, GL_RGBA, 4 },
  { 4, GL_RGB, 3 }, { GL_RGB8, GL_RGBA, 4 },
  { GL_RGB, GL_RGB, 3, GL_FLOAT, 1 }, { GL_RGBA, GL_RGBA, 4, GL_UNSIGNED_SHORT, 65535 },
  { GL_RGB, GL_RGB, 3, GL_BYTE, 127 },
}, function(case)
  local internal, format, channels, data_type, most = table.unpack(case)
  local texels = sheet.texels(4, 4, channels, most)
  glTexImage2D(GL_TEXTURE_2D, 0, internal, 4, 4, 0, format, data_type or GL_UNSIGNED_BYTE, texels)
  sheet.square(true)
end)
sheet.each({ 1, 4 }, function(alignment)
  glPixelStorei(GL_UNPACK_ALIGNMENT, alignment)
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 5, 3, 0, GL_RGB, GL_UNSIGNED_BYTE, sheet.texels(5, 4, 3))
  sheet.square(true)
end, cases)
sheet.each({ "\255\0\0\255\0\255\0\255\0\0\255\255\255\255\0\128" }, function(bytes)
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes)
  sheet.square(true)
end, cases)
sheet.flat(cases, function()
  glColor3f(0.3, 0.1, 0.1)
  glRectf(-1, -0.3, 1, 0.3)
  glColor3f(1, 0.9, 0.8)
  sheet.filter(GL_NEAREST)
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
  glEnable(GL_BLEND)
end)
