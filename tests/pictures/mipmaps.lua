-- Mipmaps given level by level and built by GLU. A texture that lacks some that it needs is not applied.
local sheet = require "support.sheet"

local function floor()
  glRotatef(35, 1, 0, 0)
  glScalef(1.2, 3, 1)
  sheet.square(true, 0, 4)
end

local function give_levels(last)
  for level = 0, last do
    local side, texels = 32 >> level, {}
    for i = 1, side * side do texels[i] = { level % 2 * 255, 50 * level, 255 - 50 * level, 255 } end
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels)
  end
end

local cases = sheet.each({
  { GL_NEAREST_MIPMAP_NEAREST, 5 }, { GL_LINEAR_MIPMAP_NEAREST, 5 }, { GL_NEAREST_MIPMAP_LINEAR, 5 },
  { GL_LINEAR_MIPMAP_LINEAR, 5 }, { GL_LINEAR, 5 }, { GL_LINEAR_MIPMAP_LINEAR, 3 }, { GL_NEAREST_MIPMAP_LINEAR, 0 },
}, function(case)
  sheet.filter(case[1], GL_LINEAR)
  give_levels(case[2])
  floor()
end)
sheet.each({ { 16, 16 }, { 32, 4 }, { 12, 20 }, { 5, 7 }, { 47, 3 } }, function(size)
  sheet.filter(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR)
  local width, height = size[1], size[2]
  gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, width, height, GL_RGBA, GL_UNSIGNED_BYTE, sheet.texels(width, height, 4))
  floor()
end, cases)
sheet.solid(cases, function() glBindTexture(GL_TEXTURE_2D, glGenTextures(1)) end)
