local classic = require "classic"

local function house()
  classic.box(0.6, 0.9, 0.3, 0.3, 0.8, 0.3)
  classic.box(0, 0, 0, 2, 1, 1.2)
end

classic.run(function()
  local half, height = glutGet(GLUT_WINDOW_WIDTH) / 2, glutGet(GLUT_WINDOW_HEIGHT)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  glOrtho(-2 * half / height, 2 * half / height, -2, 2, -10, 10)
  glMatrixMode(GL_MODELVIEW)
  for side = 1, 0, -1 do
    glViewport(side * half, 0, half, height)
    glLoadIdentity()
    glRotatef(90 * side, 1, 0, 0)
    house()
  end
end, true)
