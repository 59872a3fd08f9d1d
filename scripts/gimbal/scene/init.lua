-- scene: hierarchies that are built once and kept.

local scene = {}

scene.node = require("gimbal.scene.node").new
scene.load = require("gimbal.files").load
scene.record = require "gimbal.scene.record"
scene.keyframes = require "gimbal.scene.keyframes"
scene.module = require "gimbal.scene.module"
scene.view3d = require "gimbal.scene.view3d"
scene.clip_line = require("gimbal.scene.geometry").clip_line
scene.face_normal = require("gimbal.scene.geometry").face_normal

return scene
