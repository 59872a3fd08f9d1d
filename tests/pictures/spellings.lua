-- Whole numbers in colours and normals are fractions of their type's range; in positions they are not.
local sheet = require "support.sheet"

local cases = sheet.each({
  function() glColor3ub(255, 128, 20) end,
  function() glColor3ub(300, 256 + 128, -1) end,
  function() glColor3b(127, 64, -50) end,
  function() glColor3s(32767, 9000, 20000) end,
  function() glColor3us(20000, 65535, 0) end,
  function() glColor3i(255, 1 << 30, 1) end,
  function() glColor3ui(1 << 31, 0, 0xffffffff) end,
  function() glColor3f(255, 0.5, -3) end,
  function() glColor4ubv { 10, 200, 90, 0 } end,
  function() glColor3dv { [0] = 0.3, 0.6, 0.9 } end,
  function() sheet.light(); glNormal3b(0, 90, 90) end,
  function() sheet.light(); glNormal3sv { -32767, 0, 0 } end,
}, function(set_up)
  set_up()
  glRectdv({ -1, -1 }, { 1, 1 })
end)
sheet.each({
  function() glVertex2s(-1, -1); glVertex3i(1.9, -1.9, 0); glVertex2iv { 0, 1 } end,
  function() glVertex4f(-2, -2, 0, 2); glVertex4dv { 1, -1, 0, 3 }; glVertex3dv { 0, 1, 0.5 } end,
  function() glColor3f(4, 0, 0); glVertex2d(-1, -1); glColor3f(0, -2, 1); glVertex2fv { 1, -1 }; glVertex2f(0, 1) end,
}, function(corners)
  glBegin(GL_TRIANGLES)
  corners()
  glEnd()
end, cases)
sheet.flat(cases)
