-- Every depth function, a masked depth buffer, and one cleared to another depth.
local sheet = require "support.sheet"

local function crossing_squares()
  glColor3f(0.2, 0.5, 1)
  glRectf(-1, -0.5, 1, 0.5)
  glColor3f(1, 0.8, 0.2)
  glRectf(-1, -0.5, 1, 0.5)
  glRotatef(30, 0, 1, 0)
  sheet.square()
end

local cases = sheet.each({ GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS },
  function(test)
    glRectf(-1, -0.5, 1, 0.5)
    glDepthFunc(test)
    crossing_squares()
  end)
sheet.each({
  function() glDepthMask(GL_FALSE) end,
  function() glClearDepth(0.6); glClear(GL_DEPTH_BUFFER_BIT) end,
  function() glClearDepth(0); glClear(GL_DEPTH_BUFFER_BIT); glDepthFunc(GL_GREATER) end,
  function() glClearDepth(1); glDepthMask(GL_FALSE); glClear(GL_DEPTH_BUFFER_BIT); glDepthFunc(GL_GREATER) end,
}, function(set_up)
  set_up()
  crossing_squares()
end, cases)
sheet.flat(cases, function() glEnable(GL_DEPTH_TEST) end)
