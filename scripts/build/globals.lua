-- gimbal globals.lua
-- Prints the globals that gimbal gives a script, one a line, for luacheck.

local names = require("gimbal.script.environment").TOOLKIT
for _, set in ipairs { names, select(2, pcall(require, "glut")) } do
  for name in pairs(type(set) == "table" and set or {}) do
    print(name)
  end
end
