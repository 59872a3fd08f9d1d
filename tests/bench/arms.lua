-- 1,024 moving three-joint robot arms of cylinders, spheres and cubes.
-- frames: 3
require "glut"

local frame = 0

local quadric = gluNewQuadric()

local function arm(i, j)
  glPushMatrix()
  glRotatef(-90, 1, 0, 0)
  gluCylinder(quadric, 0.5, 0.5, 0.3, 16, 1)
  glPopMatrix()
  glRotatef(3 * frame + 10 * i, 0, 1, 0)
  glTranslatef(0, 0.3, 0)
  for joint = 0, 2 do
    glutSolidSphere(0.25, 16, 12)
    glRotatef(30 * math.sin(0.1 * frame + j + joint), 0, 0, 1)
    glPushMatrix()
    glTranslatef(0, 0.4, 0)
    glScalef(0.2, 0.8, 0.2)
    glutSolidCube(1)
    glPopMatrix()
    glTranslatef(0, 0.8, 0)
  end
end

local function draw()
  gluLookAt(0, 45, 60, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for i = 0, 31 do
    for j = 0, 31 do
      glPushMatrix()
      glTranslatef(2 * i - 32, 0, 2 * j - 32)
      glColor3f(i / 32, 0.5, j / 32)
      arm(i, j)
      glPopMatrix()
    end
  end
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
glutInitWindowSize(1280, 720)
glutCreateWindow("arms")
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glEnable(GL_NORMALIZE)
glEnable(GL_COLOR_MATERIAL)
glMatrixMode(GL_PROJECTION)
gluPerspective(60, 1280 / 720, 0.5, 300)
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
