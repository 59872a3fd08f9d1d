-- Matrices that mirror, flatten, shear or project, with and without culling and unit normals.
local sheet = require "support.sheet"

local cases = {}
for _, capability in ipairs { GL_DEPTH_TEST, GL_CULL_FACE, GL_NORMALIZE } do
  sheet.each({
    function() glScalef(-1, 1, 1) end,
    function() glScalef(-1, -1, 0.5) end,
    function() glMatrixMode(GL_PROJECTION); glScalef(1, -1, 1); glMatrixMode(GL_MODELVIEW) end,
    function() glMatrixMode(GL_PROJECTION); glLoadIdentity(); glOrtho(-1.4, 1.4, -1.4, 1.4, 9, 0) end,
    function() glMultMatrixf { 1, 0, 0, 0, 0.6, 1, 0, 0, 0, 0.3, 1, 0, 0, 0, 0, 1 } end,
    function() glMultMatrixd { 1, 0, 0, 0.2, 0, 1, 0, 0, 0, 0, 1, 0.3, 0, 0, 0, 1.2 } end,
    function() glMultMatrixf { 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2 } end,
    function() glScalef(1, 1, 0); glDisable(GL_LIGHTING) end,
  }, function(transform)
    glEnable(capability)
    transform()
    glutSolidTorus(0.25, 0.8, 8, 12)
    glutSolidCube(0.8)
  end, cases)
end
sheet.solid(cases, sheet.light)
