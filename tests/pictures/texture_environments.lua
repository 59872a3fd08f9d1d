-- Every texture environment with every kind of texture, blended so that alpha shows.
local sheet = require "support.sheet"

local cases = {}
for _, format in ipairs { GL_RGB, GL_RGBA, GL_LUMINANCE_ALPHA, GL_ALPHA, GL_INTENSITY } do
  local modes = { GL_MODULATE, GL_REPLACE, GL_BLEND, GL_ADD }
  if format == GL_RGB or format == GL_RGBA then modes[#modes + 1] = GL_DECAL end -- undefined for the others
  sheet.each(modes, function(mode)
    sheet.filter(GL_NEAREST)
    glTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, sheet.texels(4, 4, 4))
    glTexEnvf(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, mode)
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, { 0.9, 0.7, 0.1, 0.5 })
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
    glEnable(GL_BLEND)
    sheet.square()
  end, cases)
end
sheet.flat(cases)
