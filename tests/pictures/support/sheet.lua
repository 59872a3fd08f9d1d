-- Lays out a picture script's cases in a grid. Each starts from the same state, with room for the cube from -1 to 1.
require "glut"

local sheet = {}

local WIDTH, HEIGHT = 480, 360

local function show(cases, place)
  local columns = math.ceil(math.sqrt(#cases * WIDTH / HEIGHT))
  local width, height = WIDTH // columns, HEIGHT // math.ceil(#cases / columns)
  glutInit()
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH)
  glutInitWindowSize(WIDTH, HEIGHT)
  glutCreateWindow("sheet")
  glutDisplayFunc(function()
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    for i, case in ipairs(cases) do
      glPushAttrib(GL_ALL_ATTRIB_BITS)
      glViewport((i - 1) % columns * width, HEIGHT - ((i - 1) // columns + 1) * height, width, height)
      place(width / height)
      case()
      glPopAttrib()
    end
    glutSwapBuffers()
  end)
  glutMainLoop()
end

local function reset(project)
  glMatrixMode(GL_PROJECTION)
  glLoadIdentity()
  project()
  glMatrixMode(GL_MODELVIEW)
  glLoadIdentity()
end

-- In perspective, turned, with the depth test on. `prepare` runs before each case, in eye space.
function sheet.solid(cases, prepare)
  show(cases, function(aspect)
    reset(function() gluPerspective(34, aspect, 1, 20) end)
    glEnable(GL_DEPTH_TEST)
    if prepare then prepare() end
    glTranslatef(0, 0, -4.5)
    glRotatef(50, 1, 0.6, 0.1)
  end)
end

function sheet.flat(cases, prepare)
  show(cases, function()
    reset(function() gluOrtho2D(-1.13, 1.11, -1.12, 1.14) end)
    if prepare then prepare() end
  end)
end

-- The cases that `draw(value)` makes from each of `values`, added to `cases` if that is given.
function sheet.each(values, draw, cases)
  cases = cases or {}
  for _, value in ipairs(values) do
    cases[#cases + 1] = function() draw(value) end
  end
  return cases
end

-- Two lights of different colours, so that a wrong normal shows whichever way it points.
function sheet.light()
  glEnable(GL_LIGHTING)
  glEnable(GL_LIGHT0)
  glEnable(GL_LIGHT1)
  glLightfv(GL_LIGHT0, GL_POSITION, { 1, 2, 2, 0 })
  glLightfv(GL_LIGHT0, GL_DIFFUSE, { 1, 0.8, 0.5, 1 })
  glLightfv(GL_LIGHT1, GL_POSITION, { -2, -1, 0.5, 0 })
  glLightfv(GL_LIGHT1, GL_DIFFUSE, { 0.2, 0.5, 1, 1 })
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, { 0.6, 0.6, 0.6, 1 })
end

-- With a colour at each corner unless `plain`, and texture coordinates from `low` to `high`.
function sheet.square(plain, low, high)
  low, high = low or 0, high or 1
  glBegin(GL_TRIANGLE_FAN)
  for i, corner in ipairs { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } } do
    if not plain then glColor4f(corner[1], corner[2], i % 2, 0.2 * i) end
    glTexCoord2f(low + corner[1] * (high - low), low + corner[2] * (high - low))
    glVertex2f(2 * corner[1] - 1, 2 * corner[2] - 1)
  end
  glEnd()
end

-- A patterned image as rows of texels, each with the first `channels` of four values up to `most`.
function sheet.texels(width, height, channels, most)
  local rows = {}
  for y = 0, height - 1 do
    rows[y + 1] = {}
    for x = 0, width - 1 do
      local values = { (x + 1) / width, (y + 1) / height, (x + y) % 2, 1 - x % 3 / 3 }
      for channel = 1, channels do table.insert(rows[y + 1], values[channel] * (most or 255)) end
    end
  end
  return rows
end

function sheet.filter(minifying, magnifying)
  glEnable(GL_TEXTURE_2D)
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minifying)
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnifying or minifying)
end

function sheet.texture(filter)
  sheet.filter(filter or GL_NEAREST)
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, sheet.texels(8, 8, 4))
end

return sheet
