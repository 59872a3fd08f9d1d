-- Blocks in display lists, which inherit whatever they do not set in time, and leave what they set current.
local sheet = require "support.sheet"

local function triangle(x, between)
  glBegin(GL_TRIANGLES)
  glVertex2f(x, -0.6)
  if between then between() end
  glVertex2f(x + 0.5, -0.6)
  glVertex2f(x, 0.6)
  glEnd()
end

local function red() glColor3f(1, 0, 0) end

local function sets_blue()
  glNewList(2, GL_COMPILE)
  glColor3f(0, 0.4, 1)
  glEndList()
end

sheet.flat(sheet.each({
  function() triangle(-0.9) triangle(-0.3) end,
  function() triangle(-0.9) red() triangle(-0.3) end,
  function() red() triangle(-0.9) glColor3f(0, 1, 0) triangle(-0.3, red) end,
  function() red() triangle(-0.9) glCallList(2) triangle(-0.3) end,
  function() glPushAttrib(GL_CURRENT_BIT) red() triangle(-0.9) glPopAttrib() triangle(-0.3) end,
  function() red() triangle(-0.9) glTranslatef(0, 0.2, 0) triangle(-0.3) end,
}, function(body)
  sets_blue()
  glNewList(1, GL_COMPILE)
  body()
  glEndList()
  glColor3f(1, 1, 0)
  glCallList(1)
  triangle(0.3)
end))
