-- examples/classic/viewports.lua.
-- frames: 6
require "glut"
require("support.example")("viewports")
