-- examples/classic/pyramid_city.lua.
-- frames: 6
require "glut"
require("support.example")("pyramid_city")
