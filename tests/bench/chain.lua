-- A 5,000-bead chain as balls and sticks, each a display list.
-- frames: 3
require "glut"
local animate = require "support.animate"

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

local function draw(frame)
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

animate(draw, 300, { GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE, GL_COLOR_MATERIAL })
