-- An open tube and a square under one- and two-sided lighting, with either winding as the front.
local sheet = require "support.sheet"

local function tube()
  glTranslatef(0, 0, -0.6)
  gluCylinder(gluNewQuadric(), 0.6, 0.9, 1.2, 14, 1)
  glRectf(-0.4, -0.4, 0.4, 0.4)
end

local cases = {}
for _, two_sided in ipairs { GL_FALSE, GL_TRUE } do
  sheet.each({
    function() end,
    function() glFrontFace(GL_CW) end,
    function() glScalef(-1, 1, 1) end,
    function() glShadeModel(GL_FLAT) end,
    function() glPolygonMode(GL_BACK, GL_LINE) end,
    function()
      glColorMaterial(GL_BACK, GL_DIFFUSE)
      glEnable(GL_COLOR_MATERIAL)
      glColor3f(1, 0, 1)
    end,
  }, function(set_up)
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, two_sided)
    glMaterialfv(GL_BACK, GL_AMBIENT_AND_DIFFUSE, { 0.1, 0.8, 0.2, 1 })
    set_up()
    tube()
  end, cases)
end
sheet.solid(cases, sheet.light)
