-- NURBS surfaces in each display mode, with weights, colours, textures and trims.
local patch = require "support.patch"
local sheet = require "support.sheet"

local KNOTS, LINEAR = { 0, 0, 0, 0, 0.4, 1, 1, 1, 1 }, { 0, 0, 1, 1 }

local function surface(properties, more, weight)
  local nurbs, size = gluNewNurbsRenderer(), weight and 4 or 3
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 25)
  for i = 1, #properties, 2 do gluNurbsProperty(nurbs, properties[i], properties[i + 1]) end
  gluBeginSurface(nurbs)
  gluNurbsSurface(nurbs, 9, KNOTS, 9, KNOTS, 5 * size, size, patch.hill(5, weight), 4, 4,
    weight and GL_MAP2_VERTEX_4 or GL_MAP2_VERTEX_3)
  if more then more(nurbs) end
  gluEndSurface(nurbs)
end

local function map(points, size, type)
  return function(nurbs) gluNurbsSurface(nurbs, 4, LINEAR, 4, LINEAR, 2 * size, size, points, 2, 2, type) end
end

local function trim(nurbs)
  gluBeginTrim(nurbs)
  gluPwlCurve(nurbs, 5, { 0, 0, 1, 0, 1, 1, 0, 1, 0, 0 }, 2, GLU_MAP1_TRIM_2)
  gluEndTrim(nurbs)
  gluBeginTrim(nurbs)
  gluNurbsCurve(nurbs, 6, { 0, 0, 0, 1, 1, 1 }, 2, { 0.2, 0.5, 0.5, 1, 0.8, 0.5 }, 3, GLU_MAP1_TRIM_2)
  gluPwlCurve(nurbs, 3, { 0.8, 0.5, 0.5, 0.2, 0.2, 0.5 }, 2, GLU_MAP1_TRIM_2)
  gluEndTrim(nurbs)
end

sheet.solid(sheet.each({
  {},
  { GLU_DISPLAY_MODE, GLU_OUTLINE_POLYGON },
  { GLU_DISPLAY_MODE, GLU_OUTLINE_PATCH },
  { GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE, GLU_U_STEP, 19, GLU_V_STEP, 12 },
  { GLU_SAMPLING_METHOD, GLU_PARAMETRIC_ERROR, GLU_CULLING, GL_TRUE },
}, surface, {
  function() surface({}, nil, 3) end,
  function() surface({}, trim) end,
  function() surface({ GLU_DISPLAY_MODE, GLU_OUTLINE_POLYGON }, trim) end,
  function() glEnable(GL_COLOR_MATERIAL) surface({}, map(patch.COLORS, 4, GL_MAP2_COLOR_4)) end,
  function() sheet.texture(GL_LINEAR) surface({}, map(patch.UVS, 2, GL_MAP2_TEXTURE_COORD_2)) end,
  function() glDisable(GL_AUTO_NORMAL) surface({}, map(patch.NORMALS, 3, GL_MAP2_NORMAL)) end,
  function() glDisable(GL_AUTO_NORMAL) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE) surface {} end,
}), function()
  sheet.light()
  glEnable(GL_AUTO_NORMAL)
  glNormal3f(0, 0, 1) -- Mesa loses the current normal to a map
end)
