-- What the classic answers share: a GLUT program whose camera, being translations and rotations, is in its geometry.
require "glut"

local classic = {}

function classic.box(x, y, z, width, height, depth)
  glPushMatrix()
  glTranslatef(x, y, z)
  glScalef(width, height, depth)
  glutSolidCube(1)
  glPopMatrix()
end

function classic.floor()
  classic.box(0.5, -0.1, 0.25, 7, 0.2, 5)
end

function classic.run(draw, has_own_camera)
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH)
  glutCreateWindow("answer")
  glutDisplayFunc(function()
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glMatrixMode(GL_PROJECTION)
    glLoadIdentity()
    gluPerspective(40, glutGet(GLUT_WINDOW_WIDTH) / glutGet(GLUT_WINDOW_HEIGHT), 0.1, 100)
    glMatrixMode(GL_MODELVIEW)
    glLoadIdentity()
    if not has_own_camera then
      glTranslatef(0.3, -1, -9)
      glRotatef(25, 1, 0, 0)
      glRotatef(-40, 0, 1, 0)
    end
    draw()
    glutSwapBuffers()
  end)
  glutIdleFunc(glutPostRedisplay)
  glutMainLoop()
end

return classic
