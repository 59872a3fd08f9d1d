-- Selection: the shapes under a point are drawn again, each in a shade that tells how near it is.
-- frames: 1
local panels = require "support.panels"

local SHAPES = {
  function() glutSolidCube(1.2) end,
  function() glutSolidTorus(0.15, 1, 8, 16) end,
  function() glutWireSphere(0.9, 8, 6) end,
  function() glRectf(-1.2, -1.2, 0, 0) end,
}

local function pick(across, up)
  return function(x, y, side)
    local buffer = {}
    panels.stage()
    local projection = glGetFloatv(GL_PROJECTION_MATRIX)
    glSelectBuffer(64, buffer)
    glRenderMode(GL_SELECT)
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    gluPickMatrix(x + across * side, y + up * side, 5, 5, glGetIntegerv(GL_VIEWPORT))
    glMultMatrixf(projection)
    glInitNames()
    glPushName(0)
    for name, draw in ipairs(SHAPES) do
      glLoadName(name)
      draw()
    end
    local hits = glRenderMode(GL_RENDER)
    glLoadMatrixf(projection)
    glDisable(GL_LIGHTING)
    for at = 1, 4 * hits, 4 do
      glColor3f(4 * buffer[at + 1] / 0xFFFFFFFF - 2.6, 4 * buffer[at + 2] / 0xFFFFFFFF - 2.6, 0.5)
      SHAPES[buffer[at + 3]]()
    end
  end
end

panels.show { pick(0.5, 0.5), pick(0.2, 0.45), pick(0.5, 0.85), pick(0.3, 0.25) }
