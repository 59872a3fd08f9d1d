-- Points, lines and rectangles on whole coordinates, which lie between pixels: no row or column may go missing.
require "glut"

local function plot(size, left, bottom, step)
  glPointSize(size)
  glBegin(GL_POINTS)
  for i = 0, 60 * 60 - 1 do
    if i % 60 % step == 0 and i // 60 % step == 0 then glVertex2i(left + i % 60, bottom + i // 60) end
  end
  glEnd()
end

glutInit()
glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB)
glutInitWindowSize(500, 300)
glutCreateWindow("integer coordinates")
glMatrixMode(GL_PROJECTION)
gluOrtho2D(-250, 250, -150, 150)
glutDisplayFunc(function()
  glClear(GL_COLOR_BUFFER_BIT)
  for i = 0, 6 do
    plot(1, 70 * i - 250, 90, 1)
    plot(1 + i % 4, 70 * i - 250, 10, 6)
    glRecti(70 * i - 240, -20, 70 * i - 240 + i, -10)
  end
  glBegin(GL_LINES)
  for i = 0, 120 do
    glVertex2i(-240, -i - 30); glVertex2i(-20 - i, -i - 30)
    glVertex2i(2 * i, -30); glVertex2i(2 * i, -149 + i // 2)
  end
  glEnd()
  glFlush()
end)
glutMainLoop()
