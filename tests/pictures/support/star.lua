-- Rays in many directions, as lines or as their ends. `smoothing` is GL_LINE_SMOOTH, GL_POINT_SMOOTH or nil.
require "glut"

return function(mode, size, smoothing)
  glLineWidth(size)
  glPointSize(size)
  if smoothing then
    glEnable(smoothing)
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)
    glEnable(GL_BLEND)
  end
  glBegin(mode)
  for i = 0, 21 do
    local angle, radius = i // 2 * 2 * math.pi / 11, 0.45 + i % 2 * 0.5
    glColor3f(1, i % 2, i / 21)
    glVertex2f(radius * math.cos(angle), radius * math.sin(angle))
  end
  glEnd()
end
