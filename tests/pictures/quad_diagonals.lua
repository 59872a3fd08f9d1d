-- Mesa cuts a quad from its first corner, but from its second if it is clipped, outlined or in a display list.
local sheet = require "support.sheet"

local function quad()
  glBegin(GL_QUADS)
  for i, corner in ipairs { { -1, -1 }, { 1, -1 }, { 0.6, 1 }, { -0.6, 1 } } do
    glColor3f(i % 2, 0.3, 1 - i % 2)
    glVertex2fv(corner)
  end
  glEnd()
end

sheet.flat {
  quad,
  function() glEnable(GL_CULL_FACE); quad() end,
  function() sheet.light(); glEnable(GL_COLOR_MATERIAL); quad() end,
  function() glScalef(1.3, 1.3, 1); quad() end,
  function() glPolygonMode(GL_BACK, GL_LINE); quad() end,
  function()
    glNewList(1, GL_COMPILE)
    quad()
    glEndList()
    glCallList(1)
  end,
}
