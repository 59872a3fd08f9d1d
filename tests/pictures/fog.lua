-- Each fog mode on a lit solid, a large textured square, wide lines and blended colours.
local sheet = require "support.sheet"

local cases = {}
for _, mode in ipairs { GL_LINEAR, GL_EXP, GL_EXP2 } do
  sheet.each({
    function() sheet.light(); glutSolidTorus(0.35, 0.8, 10, 16) end,
    function() sheet.texture(); glScalef(1, 2.5, 1); sheet.square(true) end,
    function() glLineWidth(3); glutWireCube(1.4) end,
    function() glBlendFunc(GL_SRC_ALPHA, GL_ONE); glEnable(GL_BLEND); sheet.square() end,
  }, function(draw)
    glEnable(GL_FOG)
    glFogi(GL_FOG_MODE, mode)
    glFogf(GL_FOG_START, 3.8)
    glFogf(GL_FOG_END, 5.5)
    glFogf(GL_FOG_DENSITY, 0.2)
    glFogfv(GL_FOG_COLOR, { 0.6, 0.1, 0.3, 1 })
    draw()
  end, cases)
end
sheet.solid(cases)
