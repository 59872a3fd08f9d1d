-- Fog coordinates, the secondary colour, and points that shrink or carry a texture.
-- frames: 1
local panels = require "support.panels"

local function row_of_points()
  glMatrixMode(GL_PROJECTION)
  glFrustum(-1, 1, -1, 1, 1, 10)
  glBegin(GL_POINTS)
  for i = 1, 6 do glVertex3f(i - 1.9, i % 2 * 1.6 - 0.8, -1 - i / 2) end
  glEnd()
end

panels.show {
  function()
    glEnable(GL_FOG)
    glFogfv(GL_FOG_COLOR, { 0, 0.5, 1, 1 })
    glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE)
    panels.square(function(s, t) glFogCoordf(s + 2 * t) end)
  end,
  function()
    panels.checks(4)
    glEnable(GL_COLOR_SUM)
    panels.square(function(s, t)
      glTexCoord2f(s, t)
      glSecondaryColor3f(t, 0, 0.5 * s)
    end)
  end,
  function()
    glPointSize(24)
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, { 0, 0.5, 0.3 })
    glPointParameterf(GL_POINT_SIZE_MAX, 16)
    row_of_points()
  end,
  function()
    panels.checks(2)
    glPointSize(16)
    glEnable(GL_POINT_SPRITE)
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE)
    row_of_points()
  end,
}
