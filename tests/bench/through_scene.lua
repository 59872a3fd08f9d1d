local content = require "support.content"

content.match_classic()

local root = scene.node { material = { specular = { 0, 0, 0 } } }
for _, item in ipairs(content.items) do
  local node = root:add { position = { item.x, item.y, item.z }, color = { item.red, item.green, item.blue } }
  node.shape = not item.boxes and { "sphere", content.RADIUS } or nil
  for _, box in ipairs(item.boxes or {}) do
    node:add { position = { box[1], box[2], box[3] }, shape = { "box", box[4], box[5], box[6] } }
  end
end

function app.draw()
  root.rotation = { 60 * app.time(), 0, 1, 0 }
  gfx.draw(root)
end
