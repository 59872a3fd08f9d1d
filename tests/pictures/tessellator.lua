-- Holes, crossings with blended colours, each winding rule, and outlines alone.
local sheet = require "support.sheet"

local function ring(radius, count, step)
  local contour = {}
  for i = 1, count do
    local angle = 2 * math.pi * i * step / count
    contour[i] = { radius * math.sin(angle), radius * math.cos(angle), 0, i % 2, i % 3 / 2, 1 - i / count }
  end
  return contour
end

local function blend(position, vertices, weights)
  local made = { position[1], position[2], position[3], 0, 0, 0 }
  for i, vertex in ipairs(vertices) do
    for part = 4, 6 do made[part] = made[part] + weights[i] * vertex[part] end
  end
  return made
end

local function fill(contours, rule, boundary_only)
  local tessellator = gluNewTess()
  gluTessCallback(tessellator, GLU_TESS_BEGIN, glBegin)
  gluTessCallback(tessellator, GLU_TESS_VERTEX, function(vertex)
    glColor3f(table.unpack(vertex, 4))
    glVertex3dv(vertex)
  end)
  gluTessCallback(tessellator, GLU_TESS_END, glEnd)
  gluTessCallback(tessellator, GLU_TESS_COMBINE, blend)
  gluTessProperty(tessellator, GLU_TESS_WINDING_RULE, rule or GLU_TESS_WINDING_ODD)
  gluTessProperty(tessellator, GLU_TESS_BOUNDARY_ONLY, boundary_only or GL_FALSE)
  gluTessNormal(tessellator, 0, 0, -1)
  gluTessBeginPolygon(tessellator, nil)
  for _, contour in ipairs(contours) do
    gluTessBeginContour(tessellator)
    for _, vertex in ipairs(contour) do gluTessVertex(tessellator, vertex, vertex) end
    gluTessEndContour(tessellator)
  end
  gluTessEndPolygon(tessellator)
  gluDeleteTess(tessellator)
end

sheet.flat(sheet.each({
  GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_NONZERO, GLU_TESS_WINDING_POSITIVE, GLU_TESS_WINDING_NEGATIVE,
  GLU_TESS_WINDING_ABS_GEQ_TWO,
}, function(rule) fill({ ring(1, 7, 3), ring(0.7, 4, -1) }, rule) end, {
  function() fill { ring(1, 4, 1), ring(0.5, 3, 1) } end,
  function() fill({ ring(1, 5, 2) }, GLU_TESS_WINDING_NONZERO, GL_TRUE) end,
  function() glPolygonMode(GL_FRONT_AND_BACK, GL_LINE) fill { ring(1, 9, 1), ring(0.6, 5, 2) } end,
}))
