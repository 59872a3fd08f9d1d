-- Generated texture coordinates, 1D textures and cube maps.
-- frames: 1
local panels = require "support.panels"

local function generate(mode, coordinates)
  for i, coordinate in ipairs(coordinates) do
    glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, mode)
    glEnable(GL_TEXTURE_GEN_S + i - 1)
  end
end

local function stripes()
  panels.texture(GL_TEXTURE_1D, GL_LINEAR)
  glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, panels.texels(4, 1))
end

local function cube_map(mode)
  panels.stage()
  panels.texture(GL_TEXTURE_CUBE_MAP, GL_LINEAR)
  for face = 0, 5 do
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGB, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE,
      panels.texels(4, 4, face))
  end
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE)
  generate(mode, { GL_S, GL_T, GL_R })
  glutSolidSphere(1.2, 16, 12)
end

panels.show {
  function()
    panels.stage()
    stripes()
    generate(GL_OBJECT_LINEAR, { GL_S })
    glTexGenfv(GL_S, GL_OBJECT_PLANE, { 1, 1, 1, 0 })
    glutSolidTeapot(0.8)
  end,
  function()
    panels.stage()
    stripes()
    generate(GL_EYE_LINEAR, { GL_S })
    glTexGendv(GL_S, GL_EYE_PLANE, { 0, 1.5, 0, 0.2 })
    glRotatef(50, 1, 0, 1)
    glutSolidTorus(0.3, 0.9, 10, 16)
  end,
  function()
    panels.stage()
    panels.checks(8)
    generate(GL_SPHERE_MAP, { GL_S, GL_T })
    glEnable(GL_NORMALIZE)
    glScalef(1.2, 0.8, 1)
    glutSolidSphere(1.1, 16, 12)
  end,
  function()
    panels.stage()
    panels.checks(4)
    generate(GL_OBJECT_LINEAR, { GL_S, GL_T, GL_R, GL_Q })
    glTexGeniv(GL_Q, GL_OBJECT_PLANE, { 0, 0, -1, 2 })
    glutSolidCube(1.5)
  end,
  function() cube_map(GL_REFLECTION_MAP) end,
  function() cube_map(GL_NORMAL_MAP) end,
  function()
    panels.stage()
    panels.checks(4)
    generate(GL_OBJECT_LINEAR, { GL_S, GL_T })
    glTranslatef(0, 0, -0.5)
    glutSolidCone(0.9, 1.7, 12, 3)
  end,
  function()
    stripes()
    glTexSubImage1D(GL_TEXTURE_1D, 0, 1, 2, GL_RGB, GL_FLOAT, { 1, 1, 0, 0, 1, 0 })
    panels.square(function(s, t) glTexCoord1f(s + t) end)
  end,
}
