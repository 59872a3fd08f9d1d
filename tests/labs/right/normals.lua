local classic = require "classic"

local CORNERS = { vec3(-1, 0, 0.8), vec3(1.2, 0, 0.6), vec3(0.1, 0, -1.1) }

-- Wound clockwise, and OpenGL is told so.
classic.run(function()
  CORNERS[4] = vec3(0, ui.slider("height", 0.5, 2), 0)
  glEnable(GL_CULL_FACE)
  glFrontFace(GL_CW)
  for _, face in ipairs { { 1, 2, 3 }, { 4, 2, 1 }, { 4, 3, 2 }, { 4, 1, 3 } } do
    local a, b, c = CORNERS[face[1]], CORNERS[face[2]], CORNERS[face[3]]
    glNormal3f((c - b):cross(b - a):normalized():unpack())
    glBegin(GL_TRIANGLES)
    glVertex3f(a:unpack())
    glVertex3f(b:unpack())
    glVertex3f(c:unpack())
    glEnd()
  end
end)
