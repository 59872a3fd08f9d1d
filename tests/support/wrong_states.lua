-- The states in which a call may find gimbal, most of them wrong for most calls.

local states = {}

local pcall = debug.getregistry()._LOADED._G.pcall

local function between(open, close)
  return function(act)
    open()
    act()
    close()
  end
end

local ANYWHERE = {
  between(function() gfx.begin("triangles") end, gfx.finish),
  function(act) gfx.viewport(0, 0, 9, 9, act) end,
  gfx.overlay,
  scene.record,
  function(act) gfx.draw(scene.node { draw = act }) end,
  function(act) gfx.surface(function(u, v) return u == 0 and v == 0 and act() or 0 end, 1, 1) end,
  function(act) coroutine.wrap(act)() end,
  function(act)
    local has_run = false
    setmetatable({}, { __gc = function() has_run = true; act() end })
    repeat collectgarbage("step") until has_run
  end,
}

local CLASSIC = {
  between(function() glBegin(GL_TRIANGLES) end, function() glEnd() end),
  between(function() glNewList(1, GL_COMPILE) end, function() glEndList(); glCallList(1) end),
  between(function() glNewList(2, GL_COMPILE_AND_EXECUTE); glBegin(GL_QUADS) end, function() glEnd(); glEndList() end),
  between(function() glSelectBuffer(64, {}); glRenderMode(GL_SELECT) end, function() glRenderMode(GL_RENDER) end),
}

local function close_all()
  pcall(gfx.finish)
  if rawget(_G, "glEnd") then
    for _, close in ipairs { glEnd, glEndList, glEnd } do pcall(close) end
    pcall(glRenderMode, GL_RENDER)
  end
end

-- Renders whatever has been drawn, and goes back to a state in which calls are carried out.
function states.tidy()
  close_all()
  pcall(gfx.read_pixels, 0, 0, 1, 1)
  repeat until not pcall(gfx.pop)
  pcall(gfx.identity)
  pcall(gfx.clear)
end

-- Calls `act` in each state. Leaving one may fail, as `act` may have left it already.
function states.each(act)
  for _, list in ipairs { ANYWHERE, rawget(_G, "glEnd") and CLASSIC } do
    for _, enter in ipairs(list) do
      close_all()
      pcall(enter, act)
    end
  end
  states.tidy()
end

return states
