-- examples/classic/table.lua.
-- frames: 6
require "glut"
require("support.example")("table")
