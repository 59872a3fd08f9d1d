-- Winding rules: GLU's tessellator cuts a polygon that crosses itself into triangles, three different ways.
require "glut"

local RULES = {
  { "Odd", GLU_TESS_WINDING_ODD }, { "Not zero", GLU_TESS_WINDING_NONZERO },
  { "Two or more", GLU_TESS_WINDING_ABS_GEQ_TWO },
}

local star = {}
for i = 1, 7 do
  star[i] = { math.sin(i * 6 * math.pi / 7), math.cos(i * 6 * math.pi / 7), 0 }
end

local tessellator = gluNewTess()
gluTessCallback(tessellator, GLU_TESS_BEGIN, glBegin)
gluTessCallback(tessellator, GLU_TESS_VERTEX, glVertex3dv)
gluTessCallback(tessellator, GLU_TESS_END, glEnd)
-- Where edges cross there is a new vertex, whose data this returns.
gluTessCallback(tessellator, GLU_TESS_COMBINE, function(position) return position end)

local function draw_star(mode, ...)
  glPolygonMode(GL_FRONT_AND_BACK, mode)
  glColor3f(...)
  gluTessBeginPolygon(tessellator, nil)
  gluTessBeginContour(tessellator)
  for _, corner in ipairs(star) do gluTessVertex(tessellator, corner, corner) end
  gluTessEndContour(tessellator)
  gluTessEndPolygon(tessellator)
end

local function display()
  glClear(GL_COLOR_BUFFER_BIT)
  for place, rule in ipairs(RULES) do
    glLoadIdentity()
    glTranslatef(2.2 * (place - 2), 0.1, 0)
    gluTessProperty(tessellator, GLU_TESS_WINDING_RULE, rule[2])
    draw_star(GL_FILL, 0.25, 0.55, 0.9)
    draw_star(GL_LINE, 0.1, 0.25, 0.5)
    glColor3f(1, 1, 1)
    glBegin(GL_LINE_LOOP)
    for _, corner in ipairs(star) do glVertex3dv(corner) end
    glEnd()
    glRasterPos2f(0, -1.25)
    glBitmap(0, 0, 0, 0, -glutBitmapLength(GLUT_BITMAP_HELVETICA_18, rule[1]) / 2, 0, nil) -- moves by pixels
    glutBitmapString(GLUT_BITMAP_HELVETICA_18, rule[1])
  end
  glutSwapBuffers()
end

local function reshape(width, height)
  local scale = math.max(3.4 / width, 1.4 / height)
  glViewport(0, 0, width, height)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  gluOrtho2D(-scale * width, scale * width, -scale * height, scale * height)
  glMatrixMode(GL_MODELVIEW)
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_MULTISAMPLE)
glutInitWindowSize(960, 400)
glutCreateWindow("Tessellation")
glClearColor(0.11, 0.125, 0.16, 1)
glLineWidth(1.5)
glutDisplayFunc(display)
glutReshapeFunc(reshape)
glutMainLoop()
