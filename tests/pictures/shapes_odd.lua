-- Sizes and divisions that nobody means, but that the libraries accept.
local sheet = require "support.sheet"

sheet.solid({
  function() glutSolidSphere(-1, 9, 6) end,
  function() glutSolidCube(-1.3) end,
  function() glutSolidTeapot(-0.7) end,
  function() glutSolidCone(0.9, -1.2, 8, 2) end,
  function() glutSolidCone(-0.9, 1.2, 8, 2) end,
  function() glDisable(GL_DEPTH_TEST); glutSolidCone(1, 0, 8, 2) end,
  function() glutSolidCylinder(0.8, -1, 8, 1) end,
  function() glDisable(GL_DEPTH_TEST); glutSolidCylinder(0.8, 0, 8, 1) end,
  function() glutSolidTorus(0.8, 0.3, 8, 8) end,
  function() glutSolidTorus(-0.3, 0.8, 8, 8) end,
  function() glutSolidTorus(0.3, -0.8, 8, 8) end,
  function() glDisable(GL_DEPTH_TEST); glutSolidSphere(1, 2, 5) end,
  function() glutSolidSphere(1, 3.9, 2.9) end,
  function() gluSphere(gluNewQuadric(), 1, 5000, 3) end,
  function() gluPartialDisk(gluNewQuadric(), 0.5, 1, 9, 1, 10, -500) end,
  function()
    glutSolidSphere(1, 0, 4)
    glutSolidSphere(0 / 0, 8, 8)
    glutSolidCone(1, 1, 8, 0)
    gluSphere(gluNewQuadric(), -1, 8, 8)
    gluDisk(gluNewQuadric(), 1, 0.5, 8, 1)
    glutSolidCube(0.3)
  end,
}, sheet.light)
