-- A paint program with menus: drag to draw, and choose the tool and colour with the right button.
require "glut"

local COLORS = {
  { "Ink", 0.13, 0.15, 0.2 }, { "Red", 0.86, 0.25, 0.22 }, { "Yellow", 1, 0.78, 0.2 }, { "Green", 0.3, 0.66, 0.38 },
  { "Blue", 0.25, 0.5, 0.88 },
}

-- Each tool draws the points that the mouse went through.
local TOOLS = {}

function TOOLS.Pencil(points)
  glBegin(GL_LINE_STRIP)
  for _, point in ipairs(points) do glVertex2fv(point) end
  glEnd()
end

function TOOLS.Line(points)
  TOOLS.Pencil { points[1], points[#points] }
end

function TOOLS.Rectangle(points)
  glRectfv(points[1], points[#points])
end

function TOOLS.Disc(points)
  local x, y = points[1][1], points[1][2]
  local radius = math.sqrt((points[#points][1] - x) ^ 2 + (points[#points][2] - y) ^ 2)
  glBegin(GL_POLYGON)
  for degrees = 0, 355, 5 do
    glVertex2f(x + radius * math.cos(math.rad(degrees)), y + radius * math.sin(math.rad(degrees)))
  end
  glEnd()
end

local tool, color, growing = "Pencil", 1, false
local strokes = {
  { tool = "Disc", color = 3, { 640, 130 }, { 700, 130 } },
  { tool = "Rectangle", color = 4, { 40, 440 }, { 760, 520 } },
  { tool = "Rectangle", color = 2, { 180, 290 }, { 400, 440 } },
  { tool = "Rectangle", color = 5, { 260, 350 }, { 320, 440 } },
  { tool = "Pencil", color = 1, { 150, 310 }, { 290, 180 }, { 430, 310 } },
}

local function display()
  glClear(GL_COLOR_BUFFER_BIT)
  for _, stroke in ipairs(strokes) do
    glColor3f(table.unpack(COLORS[stroke.color], 2))
    TOOLS[stroke.tool](stroke)
  end
  glColor3f(0.3, 0.33, 0.4)
  glRasterPos2i(16, 28)
  glutBitmapString(GLUT_BITMAP_HELVETICA_18, ("%s, %s. Right-click for the menu."):format(tool, COLORS[color][1]))
  glutSwapBuffers()
end

-- With the top at 0, the mouse's coordinates are the drawing's.
local function reshape(width, height)
  glViewport(0, 0, width, height)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  gluOrtho2D(0, width, height, 0)
end

local function mouse(button, state, x, y)
  growing = button == GLUT_LEFT_BUTTON and state == GLUT_DOWN and { tool = tool, color = color, { x, y } }
  if growing then table.insert(strokes, growing) end
end

local function motion(x, y)
  if growing then table.insert(growing, { x, y }) end
  glutPostRedisplay()
end

local function make_menus()
  local tools = glutCreateMenu(function(name) tool = name; glutPostRedisplay() end)
  for _, name in ipairs { "Pencil", "Line", "Rectangle", "Disc" } do glutAddMenuEntry(name, name) end
  local colors = glutCreateMenu(function(number) color = number; glutPostRedisplay() end)
  for number, entry in ipairs(COLORS) do glutAddMenuEntry(entry[1], number) end
  glutCreateMenu(function(action)
    if action == "quit" then os.exit(0) end
    if action == "undo" then table.remove(strokes) else strokes = {} end
    glutPostRedisplay()
  end)
  glutAddSubMenu("Tool", tools)
  glutAddSubMenu("Colour", colors)
  glutAddMenuEntry("Undo", "undo")
  glutAddMenuEntry("Clear", "clear")
  glutAddMenuEntry("Quit", "quit")
  glutAttachMenu(GLUT_RIGHT_BUTTON)
end

glutInit()
glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_MULTISAMPLE)
glutInitWindowSize(800, 560)
glutCreateWindow("Paint")
glClearColor(0.99, 0.98, 0.95, 1)
glLineWidth(5)
glutSetCursor(GLUT_CURSOR_CROSSHAIR)
make_menus()
glutDisplayFunc(display)
glutReshapeFunc(reshape)
glutMouseFunc(mouse)
glutMotionFunc(motion)
glutMainLoop()
