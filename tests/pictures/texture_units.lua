-- Several texture units, and every way of mixing a texture in.
-- frames: 1
local panels = require "support.panels"

local function unit(number, side, settings, format)
  glActiveTexture(GL_TEXTURE0 + number)
  panels.checks(side, format)
  glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, { 0.9, 0.6, 0.1, 0.4 })
  for name, value in pairs(settings) do glTexEnvf(GL_TEXTURE_ENV, name, value) end
end

local function square()
  glEnable(GL_BLEND)
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
  glColor4f(0.8, 0.9, 0.6, 0.9)
  panels.square(function(s, t)
    for number = 0, 3 do glMultiTexCoord2f(GL_TEXTURE0 + number, number % 2 == 0 and s or t, number < 2 and t or s) end
  end)
end

local drawings = {}
for _, combiner in ipairs { GL_ADD_SIGNED, GL_SUBTRACT, GL_INTERPOLATE, GL_DOT3_RGB, GL_DOT3_RGBA, GL_MODULATE } do
  drawings[#drawings + 1] = function()
    unit(0, 4, {})
    unit(1, 8, {
      [GL_TEXTURE_ENV_MODE] = GL_COMBINE, [GL_COMBINE_RGB] = combiner, [GL_RGB_SCALE] = 2, [GL_COMBINE_ALPHA] = GL_ADD,
      [GL_OPERAND0_RGB] = GL_ONE_MINUS_SRC_COLOR, [GL_SOURCE1_RGB] = GL_TEXTURE0, [GL_SOURCE0_ALPHA] = GL_CONSTANT,
    })
    square()
  end
end
drawings[#drawings + 1] = function()
  unit(1, 2, { [GL_TEXTURE_ENV_MODE] = GL_REPLACE })
  unit(2, 4, { [GL_TEXTURE_ENV_MODE] = GL_ADD }, GL_LUMINANCE)
  unit(3, 8, { [GL_TEXTURE_ENV_MODE] = GL_DECAL })
  glMatrixMode(GL_TEXTURE)
  glRotatef(20, 0, 0, 1)
  square()
end
for _, mode in ipairs { GL_REPLACE, GL_MODULATE, GL_DECAL, GL_BLEND, GL_ADD } do
  drawings[#drawings + 1] = function(x, y, side)
    for i, format in ipairs { GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB, GL_RGBA } do
      glViewport(x, y + (i - 1) * side // 6, side, side // 6)
      unit(0, 4, { [GL_TEXTURE_ENV_MODE] = mode }, format)
      square()
    end
  end
end

panels.show(drawings)
