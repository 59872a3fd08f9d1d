-- What glColor sets under each mode of glColorMaterial, and what it leaves behind.
local sheet = require "support.sheet"

local function ball()
  glutSolidSphere(1.1, 16, 12)
end

local cases = sheet.each({ GL_AMBIENT, GL_DIFFUSE, GL_AMBIENT_AND_DIFFUSE, GL_SPECULAR, GL_EMISSION }, function(mode)
  glColorMaterial(GL_FRONT, mode)
  glEnable(GL_COLOR_MATERIAL)
  glColor3f(0.7, 0.2, 0.4)
  ball()
end)
sheet.each({
  function() glColor3f(0, 1, 0) end,
  function()
    glEnable(GL_COLOR_MATERIAL)
    glColor3f(0, 0.8, 0.3)
    glDisable(GL_COLOR_MATERIAL)
    glColor3f(1, 0, 0)
  end,
  function()
    glColor3f(0.2, 0.3, 0.9)
    glEnable(GL_COLOR_MATERIAL)
    glMaterialfv(GL_FRONT, GL_DIFFUSE, { 1, 0, 0, 1 })
  end,
  function()
    glColorMaterial(GL_BACK, GL_DIFFUSE)
    glEnable(GL_COLOR_MATERIAL)
    glColor3f(1, 0, 0)
  end,
}, function(set_up)
  set_up()
  ball()
end, cases)
sheet.each({ GL_DIFFUSE, GL_EMISSION, GL_AMBIENT }, function(mode)
  glColorMaterial(GL_FRONT_AND_BACK, mode)
  glEnable(GL_COLOR_MATERIAL)
  sheet.square()
end, cases)
sheet.solid(cases, function()
  sheet.light()
  glMaterialf(GL_FRONT, GL_SHININESS, 10)
end)
