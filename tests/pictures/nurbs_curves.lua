-- NURBS curves: uniform and clamped, rational, coloured, sampled in each way, and in a display list.
local patch = require "support.patch"
local sheet = require "support.sheet"

local POINTS = { -1, -1, 0, -0.9, 1, 0, -0.2, 1, 0, 0, -1, 0, 0.9, -1, 0, 1, 1, 0 }
local CLAMPED, S = { 0, 0, 0, 0, 1, 2, 3, 3, 3, 3 }, math.sqrt(0.5)

local function curve(properties, knots, more)
  local nurbs = gluNewNurbsRenderer()
  for i = 1, #properties, 2 do gluNurbsProperty(nurbs, properties[i], properties[i + 1]) end
  gluBeginCurve(nurbs)
  if more then more(nurbs) end
  gluNurbsCurve(nurbs, 10, knots or CLAMPED, 3, POINTS, 4, GL_MAP1_VERTEX_3)
  gluEndCurve(nurbs)
  gluDeleteNurbsRenderer(nurbs)
end

sheet.flat(sheet.each({
  {},
  { GLU_SAMPLING_TOLERANCE, 5 },
  { GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE, GLU_U_STEP, 3 },
  { GLU_SAMPLING_METHOD, GLU_PARAMETRIC_ERROR, GLU_PARAMETRIC_TOLERANCE, 4 },
  { GLU_SAMPLING_METHOD, GLU_OBJECT_PATH_LENGTH, GLU_SAMPLING_TOLERANCE, 0.7 },
}, curve, {
  function() curve({}, { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 }) end,
  function()
    curve({}, nil, function(nurbs)
      gluNurbsCurve(nurbs, 6, { 0, 0, 1, 2, 3, 3 }, 4, patch.COLORS, 2, GL_MAP1_COLOR_4)
    end)
  end,
  function()
    gluNurbsCurve(gluNewNurbsRenderer(), 8, { 0, 0, 0, 1, 1, 2, 2, 2 }, 4,
      { 1, 0, 0, 1, S, S, 0, S, 0, 1, 0, 1, -S, S, 0, S, -1, 0, 0, 1 }, 3, GL_MAP1_VERTEX_4)
  end,
  function()
    glNewList(1, GL_COMPILE)
    curve {}
    glEndList()
    glScalef(0.5, -1, 1)
    glCallList(1)
  end,
}), function()
  glLineWidth(2)
  glColor3f(1, 1, 1) -- Mesa loses the current colour to a map
end)
