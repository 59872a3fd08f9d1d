local content = require "support.content"

content.match_classic()

function app.draw()
  gfx.material { specular = { 0, 0, 0 } }
  gfx.rotate(60 * app.time(), 0, 1, 0)
  for _, item in ipairs(content.items) do
    gfx.push()
    gfx.translate(item.x, item.y, item.z)
    gfx.color(item.red, item.green, item.blue)
    if not item.boxes then gfx.sphere(content.RADIUS) end
    for i = 1, item.boxes and #item.boxes or 0 do
      local box = item.boxes[i]
      gfx.push()
      gfx.translate(box[1], box[2], box[3])
      gfx.box(box[4], box[5], box[6])
      gfx.pop()
    end
    gfx.pop()
  end
end
