-- Each term of the lighting equation by itself, on a finely divided disk under a ball.
local sheet = require "support.sheet"

sheet.solid(sheet.each({
  function() end,
  function() glLightf(GL_LIGHT0, GL_CONSTANT_ATTENUATION, 2) end,
  function() glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, 0.8) end,
  function() glLightf(GL_LIGHT0, GL_QUADRATIC_ATTENUATION, 0.8) end,
  function() glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 33) end,
  function() glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 90); glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 9) end,
  function() glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE) end,
  function() glMaterialf(GL_FRONT, GL_SHININESS, 0) end,
  function() glLightfv(GL_LIGHT0, GL_AMBIENT, { 2, 0, 1, 1 }) end,
  function() glLightfv(GL_LIGHT0, GL_POSITION, { 1, 1, 3, 2 }) end,
  function() glLightfv(GL_LIGHT0, GL_DIFFUSE, { 3, -1, 0.5, 1 }) end,
  function() glDisable(GL_LIGHT0); glEnable(GL_LIGHT7); glLightfv(GL_LIGHT7, GL_DIFFUSE, { 0, 1, 1, 1 }) end,
}, function(set_up)
  glEnable(GL_LIGHTING)
  glEnable(GL_LIGHT0)
  glLightfv(GL_LIGHT0, GL_POSITION, { 0.2, 0.1, 1.2, 1 })
  glLightfv(GL_LIGHT0, GL_SPOT_DIRECTION, { 0, 0.2, -2 })
  glMaterialfv(GL_FRONT, GL_SPECULAR, { 0.2, 0.6, 0.2, 1 })
  glMaterialf(GL_FRONT, GL_SHININESS, 20)
  set_up()
  gluDisk(gluNewQuadric(), 0, 1.25, 30, 12)
  glutSolidSphere(0.4, 16, 12)
end))
