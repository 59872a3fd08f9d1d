-- Modelling with push and pop: a table is one cube, moved and stretched five times.
require "glut"

local function tableLeg(thick, len)
  glPushMatrix()
  glTranslated(0, len / 2, 0)
  glScaled(thick, len, thick)
  glutSolidCube(1.0)
  glPopMatrix()
end

local function table(topWid, topThick, legThick, legLen)
  glPushMatrix() -- the top
  glTranslated(0, legLen, 0)
  glScaled(topWid, topThick, topWid)
  glutSolidCube(1.0)
  glPopMatrix()

  local dist = 0.95 * topWid / 2.0 - legThick / 2.0
  glPushMatrix() -- each move starts from the leg before
  glTranslated(dist, 0, dist)
  tableLeg(legThick, legLen)
  glTranslated(0, 0, -2 * dist)
  tableLeg(legThick, legLen)
  glTranslated(-2 * dist, 0, 2 * dist)
  tableLeg(legThick, legLen)
  glTranslated(0, 0, -2 * dist)
  tableLeg(legThick, legLen)
  glPopMatrix()
end

local function display()
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
  glLoadIdentity()
  gluLookAt(1.3, 0.75, 1.9, 0.4, 0.15, 0.4, 0.0, 1.0, 0.0)
  glLightfv(GL_LIGHT0, GL_POSITION, { 1.0, 4.0, 3.0, 0.0 })

  glPushMatrix()
  glTranslated(0.4, 0, 0.4)
  table(0.6, 0.02, 0.02, 0.3)
  glPopMatrix()
  glFlush()
end

local function reshape(width, height)
  local half = 0.36
  glViewport(0, 0, width, height)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  glOrtho(-half * width / height, half * width / height, -half, half, 0.1, 100.0)
  glMatrixMode(GL_MODELVIEW)
end

glutInit()
glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB | GLUT_DEPTH)
glutInitWindowSize(800, 600)
glutCreateWindow("Table")

glClearColor(0.11, 0.125, 0.16, 1.0)
glEnable(GL_DEPTH_TEST)
glEnable(GL_NORMALIZE) -- glScaled stretches the normals too
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, { 0.8, 0.54, 0.3, 1.0 })

glutDisplayFunc(display)
glutReshapeFunc(reshape)
glutMainLoop()
