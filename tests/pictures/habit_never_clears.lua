-- A program that never clears and never resets its matrix, and draws from its display, idle and timer callbacks.
require "glut"

local function tick(count)
  glColor3f(0, 1, count / 5)
  glRectf(0.1, 0, 0.3, 0.1)
  glFlush()
  glutTimerFunc(40, tick, count + 1)
end

glutInit()
glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB)
glutCreateWindow("never clears")
glutDisplayFunc(function()
  glRotatef(25, 0, 0, 1)
  glColor3f(1, glutGet(GLUT_ELAPSED_TIME) / 200, 0)
  glRectf(0.7, -0.1, 0.9, 0.1)
  glFlush()
end)
glutIdleFunc(function()
  glRectf(0.45, -0.05, 0.55, 0.05)
  glutPostRedisplay()
end)
glutTimerFunc(0, tick, 0)
glutMainLoop()
