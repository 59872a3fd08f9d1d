-- A trimmed NURBS surface: loops in its parameter square cut a hole. W shows how GLU divides it.
require "glut"

local KNOTS = { 0, 0, 0, 0, 0.5, 1, 1, 1, 1 }
local S = math.sqrt(0.5)
local nurbs, is_wire, net = gluNewNurbsRenderer(), false, {}

for i = -2, 2 do
  for j = -2, 2 do table.insert(net, { 0.8 * j, 1.3 * math.cos(0.9 * i) * math.cos(0.9 * j), 0.8 * i }) end
end

-- What lies to the left of a loop is kept: the border runs anticlockwise, and the hole clockwise.
local BORDER = { 0, 0, 1, 0, 1, 1, 0, 1, 0, 0 }
local HOLE, HOLE_KNOTS = {}, { 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4 }
local SQUARE = { { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, -1 }, { -1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 }, { 1, 0 } }
for i, corner in ipairs(SQUARE) do
  local weight = i % 2 == 0 and S or 1 -- these weights make an exact circle
  HOLE[i] = { (0.55 + 0.2 * corner[1]) * weight, (0.5 + 0.2 * corner[2]) * weight, weight }
end

local function draw_surface()
  gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, is_wire and GLU_OUTLINE_POLYGON or GLU_FILL)
  gluBeginSurface(nurbs)
  gluNurbsSurface(nurbs, #KNOTS, KNOTS, #KNOTS, KNOTS, 5 * 3, 3, net, 4, 4, GL_MAP2_VERTEX_3)
  gluBeginTrim(nurbs)
  gluPwlCurve(nurbs, 5, BORDER, 2, GLU_MAP1_TRIM_2)
  gluEndTrim(nurbs)
  gluBeginTrim(nurbs)
  gluNurbsCurve(nurbs, #HOLE_KNOTS, HOLE_KNOTS, 3, HOLE, 3, GLU_MAP1_TRIM_3)
  gluEndTrim(nurbs)
  gluEndSurface(nurbs)
end

local function display()
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
  glLoadIdentity()
  gluLookAt(2.2, 4, 4.6, 0, 0, 0, 0, 1, 0)
  glLightfv(GL_LIGHT0, GL_POSITION, { -0.5, 3, 2, 0 })
  draw_surface()
  glWindowPos2i(16, 18)
  glutBitmapString(GLUT_BITMAP_HELVETICA_18, "W: wireframe")
  glutSwapBuffers()
end

local function reshape(width, height)
  glViewport(0, 0, width, height)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  gluPerspective(36, width / height, 1, 30)
  glMatrixMode(GL_MODELVIEW)
end

local function keyboard(key)
  if key == 27 then os.exit(0) end
  if key == "w" then is_wire = not is_wire end
  glutPostRedisplay()
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH | GLUT_MULTISAMPLE)
glutInitWindowSize(800, 560)
glutCreateWindow("NURBS")
glClearColor(0.11, 0.125, 0.16, 1)
for _, feature in ipairs { GL_AUTO_NORMAL, GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0 } do glEnable(feature) end
glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, { 0.85, 0.5, 0.2, 1 })
glMaterialfv(GL_FRONT, GL_SPECULAR, { 0.4, 0.4, 0.4, 1 })
glMaterialf(GL_FRONT, GL_SHININESS, 40)
gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 30) -- the longest edge, in pixels
glutDisplayFunc(display)
glutReshapeFunc(reshape)
glutKeyboardFunc(keyboard)
glutMainLoop()
