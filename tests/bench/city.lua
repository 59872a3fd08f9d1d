-- 10,000 pyramids sent vertex by vertex, seen from among them.
-- frames: 3
require "glut"

local frame = 0

local function pyramid()
  glBegin(GL_TRIANGLE_FAN)
  glColor3f(0.9, 0.8, 0.3); glVertex3f(0, 1, 0)
  glColor3f(0.8, 0.2, 0.1); glVertex3f(-1, -1, 1)
  glColor3f(0.9, 0.9, 0.9); glVertex3f(1, -1, 1)
  glColor3f(0.1, 0.3, 0.8); glVertex3f(1, -1, -1)
  glColor3f(0.2, 0.7, 0.3); glVertex3f(-1, -1, -1)
  glColor3f(0.8, 0.2, 0.1); glVertex3f(-1, -1, 1)
  glEnd()
end

local function draw()
  gluLookAt(0, 6, 20, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  glTranslatef(-200, 0, -200)
  for _ = 1, 100 do
    glPushMatrix()
    for _ = 1, 100 do
      pyramid()
      glTranslatef(4, 0, 0)
    end
    glPopMatrix()
    glTranslatef(0, 0, 4)
  end
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
glutInitWindowSize(1280, 720)
glutCreateWindow("city")
glEnable(GL_DEPTH_TEST)
glMatrixMode(GL_PROJECTION)
gluPerspective(60, 1280 / 720, 0.5, 1000)
glMatrixMode(GL_MODELVIEW)
glutDisplayFunc(function()
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
  glLoadIdentity()
  draw()
  glutSwapBuffers()
end)
glutIdleFunc(function()
  frame = frame + 1
  glutPostRedisplay()
end)
glutMainLoop()
