-- Sweeps a third of the reference before the frames (moment 1), during one (2) or after the last (3). The seed chooses
-- which third. Calls write files beside the script, so run a copy of this one.
--   gimbal render COPY -o OUT --frames 3 -- TESTS_FOLDER SEED toolkit|classic MOMENT

local tests, seed, front_end, moment = ...
package.path = tests .. "/?.lua;" .. package.path
if front_end == "classic" then require "glut" end
require("support.awkward").seed(seed)
local function sweep()
  require "support.sweep" (function(entry, number)
    return (front_end == "classic" or not entry.names[1]:find("^gl")) and (number + seed) % 3 == moment - 1
  end)
  print("swept")
  os.exit()
end
if front_end == "classic" then
  glutInitWindowSize(32, 32)
  glutCreateWindow()
  if moment == "1" then sweep() end
  glutDisplayFunc(moment == "2" and sweep or function() end)
  glutIdleFunc(glutPostRedisplay)
  glutCloseFunc(sweep)
  glutMainLoop()
else
  if moment == "1" then sweep() end
  while app.frame() do if moment == "2" then sweep() end end
  sweep()
end
