-- Solids opened by the near plane, the far plane and clip planes, so that their back faces show.
local sheet = require "support.sheet"

local function at_depth(depth)
  glLoadIdentity()
  glTranslatef(0, 0, -depth)
  glRotatef(40, 1, 1, 0)
end

sheet.solid({
  function() at_depth(1.15); glutSolidSphere(0.27, 16, 12) end,
  function() at_depth(1.1); glutSolidCube(0.35) end,
  function() at_depth(1.05); glutSolidTorus(0.09, 0.2, 10, 16) end,
  function() at_depth(0); glutSolidSphere(5, 16, 12) end,
  function() at_depth(21); glutSolidCube(7) end,
  function() at_depth(1); glLineWidth(4); glutWireCube(0.4) end,
  function() glRotatef(38, 1, 0, 0); glScalef(0.5, 30, 1); glDisable(GL_LIGHTING); sheet.square() end,
  function() glClipPlane(GL_CLIP_PLANE0, { 0, 0, -1, 0.3 }); glEnable(GL_CLIP_PLANE0); glutSolidSphere(1.1, 16, 12) end,
  function()
    glClipPlane(GL_CLIP_PLANE1, { 1, 0, 0, 0.3 })
    glRotatef(70, 0, 0, 1)
    glClipPlane(GL_CLIP_PLANE5, { 1, 0, -1, 0.3 })
    glEnable(GL_CLIP_PLANE1)
    glEnable(GL_CLIP_PLANE5)
    glutSolidCube(1.5)
  end,
}, sheet.light)
