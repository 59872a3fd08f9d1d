-- The window and loop of every benchmark scene: calls `draw(frame)` for ever, with `capabilities` enabled.
require "glut"

local WIDTH, HEIGHT = 1280, 720

return function(draw, far, capabilities)
  local frame = 0
  glutInit()
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
  glutInitWindowSize(WIDTH, HEIGHT)
  glutCreateWindow("benchmark")
  glEnable(GL_DEPTH_TEST)
  for _, capability in ipairs(capabilities) do glEnable(capability) end
  glMatrixMode(GL_PROJECTION)
  gluPerspective(60, WIDTH / HEIGHT, 0.5, far)
  glMatrixMode(GL_MODELVIEW)
  glutDisplayFunc(function()
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glLoadIdentity()
    draw(frame)
    glutSwapBuffers()
  end)
  glutIdleFunc(function()
    frame = frame + 1
    glutPostRedisplay()
  end)
  glutMainLoop()
end
