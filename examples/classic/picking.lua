-- Picking: the scene is drawn again in selection mode, through a tiny window around the click.
require "glut"

local THINGS = {
  { name = "teapot", x = 0, z = 0.9, draw = function() glutSolidTeapot(0.65) end },
  { name = "cube", x = -2.1, z = 0, draw = function() glutSolidCube(1) end },
  { name = "sphere", x = 2.1, z = 0, draw = function() glutSolidSphere(0.6, 48, 32) end },
  { name = "torus", x = -0.9, z = -1.7, draw = function() glutSolidTorus(0.2, 0.5, 24, 48) end },
  { name = "icosahedron", x = 1, z = -1.7, draw = function() glScalef(0.7, 0.7, 0.7); glutSolidIcosahedron() end },
}
local chosen = 1

local function draw_scene()
  gluPerspective(34, glutGet(GLUT_WINDOW_WIDTH) / glutGet(GLUT_WINDOW_HEIGHT), 1, 30)
  glMatrixMode(GL_MODELVIEW)
  glLoadIdentity()
  gluLookAt(0, 4.2, 6.2, 0, 0, -0.1, 0, 1, 0)
  glLightfv(GL_LIGHT0, GL_POSITION, { 1.2, 3, 2, 0 })
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, { 0.3, 0.3, 0.3, 1 })
  for number, thing in ipairs(THINGS) do
    glLoadName(number) -- has no effect while drawing
    glColor3fv(number == chosen and { 1, 0.6, 0.2 } or { 0.4, 0.55, 0.75 })
    glPushMatrix()
    glTranslatef(thing.x, 0, thing.z)
    thing.draw()
    glPopMatrix()
  end
end

-- A hit is the number of names (here always 1), the least depth, the greatest, and the names.
local function nearest(hits, buffer)
  local name, least = nil, math.huge
  for first = 1, 4 * hits, 4 do
    if buffer[first + 1] < least then name, least = buffer[first + 3], buffer[first + 1] end
  end
  return name
end

local function mouse(_, state, x, y)
  if state ~= GLUT_DOWN then return end
  local buffer, viewport = {}, glGetIntegerv(GL_VIEWPORT)
  glSelectBuffer(64, buffer)
  glRenderMode(GL_SELECT)
  glInitNames()
  glPushName(0)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  gluPickMatrix(x, viewport[4] - y, 3, 3, viewport)
  draw_scene()
  chosen = nearest(glRenderMode(GL_RENDER), buffer)
  glutPostRedisplay()
end

local function display()
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  draw_scene()
  glColor3f(1, 1, 1)
  glWindowPos2i(16, 18)
  glutBitmapString(GLUT_BITMAP_HELVETICA_18, "Click a shape. Chosen: " .. (chosen and THINGS[chosen].name or "nothing"))
  glutSwapBuffers()
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH | GLUT_MULTISAMPLE)
glutInitWindowSize(800, 560)
glutCreateWindow("Picking")
glClearColor(0.11, 0.125, 0.16, 1)
for _, feature in ipairs { GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE } do
  glEnable(feature)
end
glutDisplayFunc(display)
glutMouseFunc(mouse)
glutMainLoop()
