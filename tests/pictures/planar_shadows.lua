-- Shadows made by flattening solids onto the floor, from a point light and from a distant one.
local sheet = require "support.sheet"

local function flatten(light)
  local matrix = {}
  for i = 0, 15 do
    local column, row = i // 4, i % 4
    matrix[i + 1] = (row == column and light[3] or 0) - (column == 2 and light[row + 1] or 0)
  end
  glMultMatrixf(matrix)
end

local function model()
  glPushMatrix()
  glTranslatef(0, 0, 0.6)
  glutSolidTorus(0.12, 0.45, 8, 14)
  glutSolidCube(0.35)
  glPopMatrix()
end

local cases = {}
for _, light in ipairs { { 1, 1, 3, 1 }, { -0.6, -0.8, 1, 0 } } do
  sheet.each({ GL_DITHER, GL_BLEND, GL_CULL_FACE }, function(capability)
    glColor3f(0.5, 0.7, 0.5)
    glRectf(-1.2, -1.2, 1.2, 1.2)
    glPushAttrib(GL_ENABLE_BIT)
    glPushMatrix()
    glDisable(GL_DEPTH_TEST)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
    glEnable(capability)
    flatten(light)
    glColor4f(0.1, 0.1, 0.2, 0.3)
    model()
    glPopMatrix()
    glPopAttrib()
    sheet.light()
    model()
  end, cases)
end
sheet.solid(cases)
