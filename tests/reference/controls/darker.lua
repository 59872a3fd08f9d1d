-- A control: gimbal, which alone has `gfx`, draws darker, by too little to make any pixel wrong.
-- The comparison must notice.
require "glut"

glutCreateWindow("darker")
glutDisplayFunc(function()
  glColor3ub(_ENV.gfx and 195 or 200, 0, 0)
  glRectf(-0.5, -0.5, 0.5, 0.5)
  glFlush()
end)
glutMainLoop()
