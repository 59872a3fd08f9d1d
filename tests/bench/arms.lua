-- 1,024 moving three-joint robot arms of cylinders, spheres and cubes.
-- frames: 3
require "glut"
local animate = require "support.animate"

local quadric = gluNewQuadric()

local function arm(i, j, frame)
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

local function draw(frame)
  gluLookAt(0, 45, 60, 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for i = 0, 31 do
    for j = 0, 31 do
      glPushMatrix()
      glTranslatef(2 * i - 32, 0, 2 * j - 32)
      glColor3f(i / 32, 0.5, j / 32)
      arm(i, j, frame)
      glPopMatrix()
    end
  end
end

animate(draw, 300, { GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE, GL_COLOR_MATERIAL })
