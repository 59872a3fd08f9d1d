-- scene: hierarchies that are built once and kept.

local scene = {}

scene.node = require("gimbal.scene.node").new

return scene
