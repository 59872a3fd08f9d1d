-- 2,500 lit tables: 12,500 scaled cubes.
-- frames: 3
require "glut"

local frame = 0

local function box(x, y, z, width, height, depth)
  glPushMatrix()
  glTranslatef(x, y, z)
  glScalef(width, height, depth)
  glutSolidCube(1)
  glPopMatrix()
end

local function draw()
  gluLookAt(0, 35, 45, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for i = 0, 49 do
    for j = 0, 49 do
      glPushMatrix()
      glTranslatef(i - 25, 0, j - 25)
      glColor3f(i / 50, 0.5, j / 50)
      box(0, 0.3, 0, 0.6, 0.02, 0.6)
      for x = -1, 1, 2 do
        for z = -1, 1, 2 do box(0.27 * x, 0.15, 0.27 * z, 0.04, 0.3, 0.04) end
      end
      glPopMatrix()
    end
  end
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
glutInitWindowSize(1280, 720)
glutCreateWindow("tables")
glEnable(GL_DEPTH_TEST)
glEnable(GL_LIGHTING)
glEnable(GL_LIGHT0)
glEnable(GL_NORMALIZE)
glEnable(GL_COLOR_MATERIAL)
glMatrixMode(GL_PROJECTION)
gluPerspective(60, 1280 / 720, 0.5, 200)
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
