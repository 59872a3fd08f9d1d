-- A control: gimbal, which alone has `gfx`, leaves out a hundredth of the picture. The comparison must notice.
require "glut"

glutCreateWindow("missing part")
glutDisplayFunc(function()
  glColor3f(0.01, 0.01, 0.01)
  glRectf(-0.5, -0.5, 0.5, 0.5)
  glColor3f(0.2, 0.2, 0.2)
  if not _ENV.gfx then glRectf(0, 0, 0.1, 0.1) end
  glFlush()
end)
glutMainLoop()
