-- scene: hierarchies that are built once and kept.

local scene = {}

scene.node = require("gimbal.scene.node").new
scene.load = require("gimbal.files").load

return scene
