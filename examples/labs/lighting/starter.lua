-- The ball is unlit: the colour of each vertex comes from your function.

gfx.camera { eye = { 0, 0, 3.6 }, target = { 0, 0, 0 } }

-- The three vectors have length 1 and point away from the surface. Returns the brightness.
function shade(normal, to_light, to_eye, shininess)
  return 0.1
end

local function vertex(row, column, to_light, shininess)
  local up, around = math.rad(row * 4.5), math.rad(column * 4.5)
  local normal = vec3(math.cos(up) * math.sin(around), math.sin(up), math.cos(up) * math.cos(around))
  local brightness = shade(normal, to_light, vec3(0, 0, 1), shininess)
  gfx.color(brightness, brightness * 0.85, brightness * 0.6)
  gfx.vertex(normal)
end

function app.draw()
  local angle = math.rad(ui.slider("light", -180, 180, -45))
  local to_light = vec3(math.sin(angle), 0.6, math.cos(angle)):normalized()
  local shininess = ui.slider("shininess", 1, 64, 16)
  gfx.shading("unlit")
  for row = -20, 19 do
    gfx.begin("triangle_strip")
    for column = -20, 20 do
      vertex(row + 1, column, to_light, shininess)
      vertex(row, column, to_light, shininess)
    end
    gfx.finish()
  end
end
