-- A 5,000-bead chain as balls and sticks, each a display list.
-- frames: 3
require "glut"

local frame = 0

local BEADS, RADIUS = 5000, 25
local beads, bead_list, bond_list = { { 0, 0, 0 } }, nil, nil

math.randomseed(1)
while #beads < BEADS do
  local z, turn, last = 2 * math.random() - 1, 2 * math.pi * math.random(), beads[#beads]
  local r = math.sqrt(1 - z * z)
  local p = { last[1] + r * math.cos(turn), last[2] + r * math.sin(turn), last[3] + z }
  if p[1] ^ 2 + p[2] ^ 2 + p[3] ^ 2 < RADIUS ^ 2 then beads[#beads + 1] = p end
end

local function compile(body)
  local list = glGenLists(1)
  glNewList(list, GL_COMPILE)
  body()
  glEndList()
  return list
end

local function draw()
  bead_list = bead_list or compile(function() glutSolidSphere(0.4, 16, 12) end)
  bond_list = bond_list or compile(function() gluCylinder(gluNewQuadric(), 0.15, 0.15, 1, 12, 1) end)
  gluLookAt(0, 0, 60, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for i, p in ipairs(beads) do
    glPushMatrix()
    glTranslatef(p[1], p[2], p[3])
    glColor3f(1, i / BEADS, 0.2)
    glCallList(bead_list)
    local q = beads[i + 1]
    if q then
      glRotatef(math.deg(math.acos(q[3] - p[3])), p[2] - q[2], q[1] - p[1], 0)
      glColor3f(0.8, 0.8, 0.8)
      glCallList(bond_list)
    end
    glPopMatrix()
  end
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
glutInitWindowSize(1280, 720)
glutCreateWindow("chain")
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
