-- A program that draws before its main loop, flushes after every step of an algorithm, and exits from a callback.
require "glut"

glutInit()
glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB)
glutInitWindowSize(321, 203)
glutCreateWindow("flush loop")
gluOrtho2D(0, glutGet(GLUT_WINDOW_WIDTH), 0, glutGet(GLUT_WINDOW_HEIGHT))
glClearColor(1, 1, 0.9, 0)
glClear(GL_COLOR_BUFFER_BIT)
glColor3f(0, 0.4, 0)
glRecti(10, 150, 100, 190)
glutDisplayFunc(function()
  glPointSize(3)
  for x = 10, 300, 2 do
    glColor3f(x / 300, 0, 1 - x / 300)
    glBegin(GL_POINTS)
    glVertex2i(x, 10 + x * 0.55)
    glEnd()
    glFlush()
  end
end)
glutTimerFunc(60, function() os.exit(0) end, 0)
glutTimerFunc(120, function() glClear(GL_COLOR_BUFFER_BIT) end, 0)
glutMainLoop()
