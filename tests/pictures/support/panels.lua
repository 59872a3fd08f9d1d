-- Opens a window with a square panel for each function, and draws each from OpenGL's first state.
require "glut"

local panels = {}

local SIDE, COLUMNS = 96, 4

-- Coordinates run from -1 to 1.
function panels.show(drawings)
  glutInit()
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH | GLUT_STENCIL | GLUT_ACCUM)
  glutInitWindowSize(SIDE * math.min(#drawings, COLUMNS), SIDE * ((#drawings - 1) // COLUMNS + 1))
  glutCreateWindow("panels")
  glutDisplayFunc(function()
    glClearColor(0.1, 0.1, 0.2, 1)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)
    for i, draw in ipairs(drawings) do
      local x, y = (i - 1) % COLUMNS * SIDE, (i - 1) // COLUMNS * SIDE
      glPushAttrib(GL_ALL_ATTRIB_BITS)
      glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS)
      glViewport(x, y, SIDE, SIDE)
      glScissor(x, y, SIDE, SIDE)
      glEnable(GL_SCISSOR_TEST)
      draw(x, y, SIDE)
      for _, stack in ipairs { GL_TEXTURE, GL_PROJECTION, GL_MODELVIEW } do
        glMatrixMode(stack)
        glLoadIdentity()
      end
      glPopClientAttrib()
      glPopAttrib()
      assert(glGetError() == GL_NO_ERROR, "panel " .. i)
    end
    glutSwapBuffers()
  end)
  glutMainLoop()
end

-- Bytes of red, green, blue and alpha: ramps across and up, with a check.
function panels.texels(width, height, phase)
  local texels = {}
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local check = (x + y + (phase or 0)) % 2
      texels[#texels + 1] = { 255 * x // width, 255 * y // height, 255 * check, 255 - 160 * check }
    end
  end
  return texels
end

-- Binds a new texture that needs no mipmaps, and turns texturing on.
function panels.texture(target, filter)
  glBindTexture(target, glGenTextures(1))
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter or GL_NEAREST)
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter or GL_NEAREST)
  glEnable(target)
end

function panels.checks(side, format)
  panels.texture(GL_TEXTURE_2D)
  glTexImage2D(GL_TEXTURE_2D, 0, format or GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, panels.texels(side, side))
end

-- `at_corner(s, t)` is called before each vertex.
function panels.square(at_corner)
  glBegin(GL_QUADS)
  for _, corner in ipairs { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } } do
    (at_corner or glTexCoord2f)(corner[1], corner[2])
    glVertex2f(1.8 * corner[1] - 0.9, 1.8 * corner[2] - 0.9)
  end
  glEnd()
end

function panels.triangle()
  glBegin(GL_TRIANGLES)
  glColor3f(1, 0.2, 0); glVertex3f(-0.9, -0.8, -0.5)
  glColor3f(0, 1, 0.3); glVertex3f(0.9, -0.6, 0.5)
  glColor3f(0.2, 0.4, 1); glVertex3f(0, 0.9, 0)
  glEnd()
end

-- A lit view from four units away.
function panels.stage()
  glEnable(GL_DEPTH_TEST)
  glEnable(GL_LIGHTING)
  glEnable(GL_LIGHT0)
  glMatrixMode(GL_PROJECTION)
  gluPerspective(40, 1, 1, 10)
  glMatrixMode(GL_MODELVIEW)
  gluLookAt(1, 2, 3.3, 0, 0, 0, 0, 1, 0)
end

return panels
