-- Calls that OpenGL rejects change nothing, and drawing goes on.
local sheet = require "support.sheet"

local function triangle(between)
  glBegin(GL_TRIANGLES)
  glVertex2f(-1, -1)
  if between then between() end
  glVertex2f(1, -1)
  glVertex2f(0, 1)
  glEnd()
end

local cases = sheet.each({
  function() glBegin(GL_LINES) end,
  function() glTranslatef(0.5, 0, 0) end,
  function() glLoadIdentity(); glPushMatrix() end,
  function() glEnable(GL_LIGHTING) end,
  function() glClear(GL_COLOR_BUFFER_BIT) end,
  function() glPolygonMode(GL_FRONT_AND_BACK, GL_LINE) end,
  function() glRectf(-1, 0, 1, 1) end,
}, triangle)
sheet.each({
  function() glEnd() end,
  function() glVertex2f(1, 1) end,
  function() glScalef(0.5, 0.5, 1); glPopMatrix() end,
  function() glPolygonMode(GL_FRONT, GL_LINE); glLineWidth(5); glLineWidth(0) end,
  function() glPolygonMode(GL_FRONT, GL_POINT); glPointSize(9); glPointSize(-1) end,
  function() glBegin(GL_FILL); glScalef(0.5, 1, 1) end,
  function() glMatrixMode(GL_MODELVIEW_MATRIX); glEnable(GL_TRIANGLES); glScalef(1, 0.5, 1) end,
  function() glFrustum(-1, 1, -1, 1, 0, 5); glOrtho(1, 1, 0, 1, 0, 1) end,
  function() glViewport(0, 0, -5, 10); glClear(GL_DEPTH_TEST) end,
  function() sheet.light(); glMaterialf(GL_FRONT, GL_SHININESS, 200); glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 100) end,
  function() glEndList(); glNewList(0, GL_COMPILE) end,
  function() glRotatef(40, 0, 0, 0) end,
  function() glPopMatrix(); glColor3f(1, glGetError() ~= GL_NO_ERROR and 1 or 0, glGetError()) end,
}, function(mistake)
  mistake()
  triangle()
end, cases)
sheet.flat(cases)
