-- glMaterial between the vertices of one glBegin, and what is current after it.
local sheet = require "support.sheet"

local function strip(mode, name)
  glBegin(mode)
  for i = 0, 7 do
    glMaterialfv(GL_FRONT, name, { i / 7, i % 3 / 2, 1 - i / 7, 1 })
    glMaterialf(GL_FRONT, GL_SHININESS, 1 + 3 * i)
    glNormal3f(0, 0.6, 0.8)
    glVertex2f(i // 2 * 0.6 - 0.9, i % 2 - 0.1)
  end
  glEnd()
  glRectf(-0.9, -0.9, 0.9, -0.3)
end

local cases = {}
for _, shading in ipairs { GL_SMOOTH, GL_FLAT } do
  for _, mode in ipairs { GL_QUAD_STRIP, GL_TRIANGLE_STRIP } do
    sheet.each({ GL_DIFFUSE, GL_EMISSION, GL_SPECULAR }, function(name)
      glShadeModel(shading)
      strip(mode, name)
    end, cases)
  end
end
sheet.flat(cases, sheet.light)
