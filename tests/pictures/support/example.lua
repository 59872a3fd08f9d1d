-- Runs a script of examples/classic without its text, whose glyphs are not GLUT's own.

return function(name)
  for _, call in ipairs { "glutBitmapCharacter", "glutBitmapString" } do
    rawset(_G, call, function() end)
  end
  package.path = "../../examples/?.lua;examples/?.lua" -- gimbal starts beside the script; glref does not
  require("classic." .. name)
end
