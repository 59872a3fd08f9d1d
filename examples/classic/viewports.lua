-- Two viewports, a scene and a text panel. Resize the window: each projection takes its own viewport's aspect.
require "glut"

local window_width, window_height

local function scene(bottom, width, height)
  glViewport(0, bottom, width, height)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  gluPerspective(35, width / height, 1, 20) -- the viewport's aspect, not the window's
  glMatrixMode(GL_MODELVIEW)
  glLoadIdentity()
  gluLookAt(0, 2, 6.5, 0, 0, 0, 0, 1, 0)

  glEnable(GL_DEPTH_TEST)
  glEnable(GL_LIGHTING)
  glColor3f(1, 0.39, 0.28)
  glutSolidSphere(0.8, 48, 24)
  glRotatef(90, 1, 0, 0)
  glColor3f(0.3, 0.66, 0.87)
  glutSolidTorus(0.15, 1.7, 24, 64)
end

local function text(x, y, line)
  glRasterPos2i(x, y)
  for i = 1, #line do
    glutBitmapCharacter(GLUT_BITMAP_HELVETICA_18, line:byte(i))
  end
end

local function panel(width, height)
  glViewport(0, 0, width, height)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  gluOrtho2D(0, width, 0, height) -- one unit is one pixel
  glMatrixMode(GL_MODELVIEW)
  glLoadIdentity()

  glDisable(GL_DEPTH_TEST)
  glDisable(GL_LIGHTING)
  glColor3f(0.95, 0.94, 0.9)
  glRecti(0, 0, width, height) -- glClear would clear the whole window
  glColor3f(0.11, 0.125, 0.16)
  text(24, height - 40, string.format("Scene: %d x %d", width, window_height - height))
  text(24, height - 66, string.format("Panel: %d x %d", width, height))
  text(24, height - 92, "Resize the window: the ball stays round.")
end

local function display()
  local split = math.max(window_height // 5, 1)
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
  scene(split, window_width, math.max(window_height - split, 1))
  panel(window_width, split)
  glutSwapBuffers()
end

local function reshape(width, height)
  window_width, window_height = width, height
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
glutInitWindowSize(800, 600)
glutCreateWindow("Viewports")

glClearColor(0.11, 0.125, 0.16, 1)
glEnable(GL_COLOR_MATERIAL)
glEnable(GL_LIGHT0)
glLightfv(GL_LIGHT0, GL_POSITION, { -0.5, 0.7, 1, 0 })

glutDisplayFunc(display)
glutReshapeFunc(reshape)
glutMainLoop()
