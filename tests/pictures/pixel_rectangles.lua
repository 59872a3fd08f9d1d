-- Bitmaps, pixel rectangles and copies, with zoom and transfer.
-- frames: 1
local panels = require "support.panels"

local LETTER = { 0xC0, 0, 0xC0, 0, 0xC0, 0, 0xFF, 0, 0xFF, 0, 0xC0, 0, 0xFF, 0xC0, 0xFF, 0xC0 }

local function draw_texels(side)
  glDrawPixels(side, side, GL_RGBA, GL_UNSIGNED_BYTE, panels.texels(side, side))
end

panels.show {
  function()
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1)
    glColor3f(1, 0.8, 0)
    glRasterPos2f(-0.9, -0.9)
    glColor3f(0, 0, 1)
    for _ = 1, 7 do glBitmap(10, 8, 1.5, -2, 12, 10.5, LETTER) end
  end,
  function() glRasterPos2f(-0.8, -0.7); draw_texels(70) end,
  function() glRasterPos2f(-0.9, 0.9); glPixelZoom(10.5, -9); draw_texels(8) end,
  function()
    glPixelTransferf(GL_RED_SCALE, 0.5)
    glPixelTransferf(GL_GREEN_BIAS, 0.4)
    glEnable(GL_BLEND)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE)
    panels.triangle()
    glRasterPos2f(-0.5, -0.5)
    glPixelZoom(6, 6)
    draw_texels(8)
  end,
  function(x, y)
    panels.triangle()
    glWindowPos2i(x + 2, y + 50)
    glPixelZoom(2, 2)
    glCopyPixels(x + 60, y + 15, 20, 20, GL_COLOR)
  end,
  function()
    glEnable(GL_DEPTH_TEST)
    glColor3f(1, 0, 1)
    glRasterPos2f(-0.9, -0.9)
    glPixelZoom(40, 40)
    glDrawPixels(2, 2, GL_DEPTH_COMPONENT, GL_FLOAT, { 0.1, 0.9, 0.9, 0.5 })
    panels.triangle()
  end,
  function()
    glRasterPos2f(-0.9, -0.9)
    glPixelZoom(20, 40)
    glDrawPixels(4, 2, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, { 1, 2, 3, 2, 2, 0, 2, 7 })
    glEnable(GL_STENCIL_TEST)
    glStencilFunc(GL_EQUAL, 2, 0xFF)
    panels.triangle()
  end,
  function()
    panels.checks(4)
    glTexCoord2f(0.9, 0.6)
    glRasterPos2f(-0.9, -0.9)
    glPixelZoom(10, 10)
    draw_texels(8)
  end,
}
