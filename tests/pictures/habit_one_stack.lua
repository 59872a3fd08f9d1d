-- A program that never leaves GL_PROJECTION mode, so that its lights and fog see no transform, and that draws once
-- more with the projection on the modelview stack.
require "glut"

local function scene(x)
  glPushMatrix()
  glTranslatef(x, 0, 0)
  glutSolidTeapot(0.7)
  glTranslatef(0, -1.3, 0)
  glRotatef(30, 0, 1, 0)
  glutSolidCube(0.9)
  glPopMatrix()
end

glutInit()
glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB | GLUT_DEPTH)
glutCreateWindow("one stack")
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glEnable(GL_NORMALIZE)
glutDisplayFunc(function()
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
  for i, mode in ipairs { GL_PROJECTION, GL_MODELVIEW } do
    glMatrixMode(mode)
    gluPerspective(50, 1, 1, 20)
    gluLookAt(1, 2, 6, 0, -0.5, 0, 0, 1, 0)
    scene(2.6 * i - 3.9)
    glLoadIdentity()
  end
  glFlush()
end)
glutMainLoop()
