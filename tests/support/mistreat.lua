-- Runs a script with some of the arguments that it gives gimbal replaced by awkward ones, and some calls repeated,
-- left out or made from a coroutine or a finaliser. Whatever the result, gimbal must not crash or hang.
--   gimbal render tests/support/mistreat.lua -o OUT -- SEED SCRIPT

local seed, script = ...
local source = assert(io.open(script)):read("a")
if source:find('"glut"') or source:find('"support%.') then require "glut" end
package.path = script:match(".*/") .. "?.lua;" .. package.path
rawset(_G, "arg", { [0] = script })

local awkward = require "awkward"
local random = awkward.random
awkward.seed(seed)

local seen = { 0 } -- earlier arguments and results, so that objects of one kind turn up in another's place
local SOURCES = { awkward.SMALL, awkward.SMALL, awkward.HUGE, { 0 / 0 }, awkward.WRONG, seen, {} }

local function spoil(value)
  local values = awkward.pick(SOURCES)
  return awkward.spoil(value, values[1] ~= nil and awkward.pick(values) or nil)
end

local function remember(...)
  for i = 1, select("#", ...) do seen[random(#seen + 1) % 200 + 1] = select(i, ...) or 0 end
  return ...
end

local calls = 0
local function wrap(call)
  return function(...)
    calls = calls + 1
    if random(12 + calls // 40) == 1 then
      local changed = table.pack(...)
      local at = random(changed.n + 1)
      changed[at] = spoil(changed[at])
      local function try() return remember(select(2, pcall(call, table.unpack(changed, 1, changed.n)))) end
      local way = random(8)
      if way == 1 then
        setmetatable({}, { __gc = try })
      elseif way == 2 then
        coroutine.resume(coroutine.create(try))
      elseif way == 3 then
        return try()
      else
        try()
      end
    end
    remember(...)
    return remember(select(2, pcall(call, ...)))
  end
end

local function wrap_all(functions, pattern)
  for name, value in pairs(functions) do
    local runs_the_show = name:find("^glutMainLoop") or name:find("^glutInitWindowSize") or name:find("Func$")
    if type(value) == "function" and name:find(pattern) and not runs_the_show then functions[name] = wrap(value) end
  end
end

wrap_all(_G, "^glu?t?%u")
for _, module in ipairs { gfx, ui, scene, mat4, quat } do wrap_all(module, "^%l") end
for _, object in ipairs { scene.node {}, scene.module(), gfx.image(1, 1) } do
  local methods = debug.getmetatable(object).__index
  wrap_all(type(methods) == "table" and methods or {}, "^%l")
end
print("mistreating")
assert(load(source, "@" .. script))()
