-- 600 textured spheres, with four mipmapped textures in turn.
-- frames: 3
require "glut"
local animate = require "support.animate"

local quadric, textures = gluNewQuadric(), nil
gluQuadricTexture(quadric, GL_TRUE)

local function make_textures()
  local names = { glGenTextures(4) }
  for n, name in ipairs(names) do
    local texels = {}
    for i = 0, 4095 do texels[i + 1] = { (i % 64 // 8 + i // 512) % 2 * 255, 60 * n, 255 - 60 * n } end
    glBindTexture(GL_TEXTURE_2D, name)
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 64, 64, GL_RGB, GL_UNSIGNED_BYTE, texels)
  end
  return names
end

animate(function(frame)
  textures = textures or make_textures()
  gluLookAt(0, 0, 36, 0, 0, 0, 0, 1, 0)
  for n = 0, 599 do
    glBindTexture(GL_TEXTURE_2D, textures[n % 4 + 1])
    glPushMatrix()
    glTranslatef(n % 30 * 2.2 - 32, n // 30 * 2 - 19, 0)
    glRotatef(frame + n, 1, 1, 0)
    gluSphere(quadric, 0.9, 16, 12)
    glPopMatrix()
  end
end, 100, { GL_LIGHTING, GL_LIGHT0, GL_TEXTURE_2D })
