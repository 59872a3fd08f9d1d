-- examples/classic/robot_arm.lua.
-- frames: 6
require "glut"
require("support.example")("robot_arm")
