-- Parts of textures, copies from the window, borders, mipmaps and depth textures.
-- frames: 1
local panels = require "support.panels"

local function receding_floor()
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR)
  panels.square(function(s, t) glTexCoord4f(s, t, 0, 1 - 0.95 * t) end)
end

panels.show {
  function()
    panels.checks(8)
    glScalef(0.5, 1, 1)
    glTranslatef(-1, 0, 0)
    panels.square()
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 4)
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1)
    glTexSubImage2D(GL_TEXTURE_2D, 0, 2, 3, 3, 4, GL_BGRA, GL_UNSIGNED_BYTE, panels.texels(4, 4))
    glTranslatef(2, 0, 0)
    panels.square()
  end,
  function(x, y)
    panels.triangle()
    panels.texture(GL_TEXTURE_2D)
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, x + 16, y + 8, 64, 64, 0)
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 40, x + 60, y + 20, 20, 20)
    glColor3f(1, 1, 1)
    panels.square(function(s, t) glTexCoord2f(2 * s, 2 * t) end)
  end,
  function() panels.checks(16); glGenerateMipmap(GL_TEXTURE_2D); receding_floor() end,
  function()
    panels.texture(GL_TEXTURE_2D)
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE)
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 1)
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 13, 7, 0, GL_RGBA, GL_UNSIGNED_BYTE, panels.texels(13, 7))
    receding_floor()
  end,
  function()
    panels.checks(4, GL_LUMINANCE)
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR)
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP)
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER)
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, { 0.8, 0, 0, 1 })
    panels.square(function(s, t) glTexCoord2f(2 * s - 0.5, 2 * t - 0.5) end)
  end,
  function(x, y, side)
    glEnable(GL_DEPTH_TEST)
    panels.triangle()
    glDisable(GL_DEPTH_TEST)
    panels.texture(GL_TEXTURE_2D)
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, x, y, side, side, 0)
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE)
    panels.square(function(s, t) glTexCoord3f(s, t, 0.5) end)
  end,
  function()
    panels.texture(GL_TEXTURE_2D, GL_LINEAR)
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 2, 2, 0, GL_DEPTH_COMPONENT, GL_FLOAT, { 0, 0.3, 1, 0.6 })
    panels.square()
  end,
  function()
    panels.checks(4)
    glPushAttrib(GL_TEXTURE_BIT)
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR)
    panels.checks(2)
    glPopAttrib()
    panels.square()
  end,
}
