-- Every wrap mode under both filters. GL_CLAMP, filtered, fades into the border's colour.
local sheet = require "support.sheet"

local cases = {}
for _, filter in ipairs { GL_NEAREST, GL_LINEAR } do
  sheet.each({
    { GL_REPEAT, GL_REPEAT }, { GL_CLAMP, GL_CLAMP }, { GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE }, { GL_CLAMP, GL_REPEAT },
    { GL_CLAMP_TO_BORDER, GL_CLAMP_TO_EDGE }, { GL_CLAMP, GL_CLAMP, { 1, 0.5, 0, 1 } },
  }, function(case)
    sheet.texture(filter)
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, case[1])
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, case[2])
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, case[3] or { 0, 0, 0, 0 })
    sheet.square(true, -0.4, 1.5)
  end, cases)
end
sheet.flat(cases)
