-- Runs a script with some of the arguments that it gives gimbal replaced by awkward ones, and some calls repeated,
-- left out or made from a coroutine or a finaliser. Whatever the result, gimbal must not crash or hang.
--   gimbal render tests/support/mistreat.lua -o OUT -- SEED SCRIPT

local seed, script = ...
local source = assert(io.open(script)):read("a")
if source:find('"glut"') or source:find('"support%.') then require "glut" end
package.path = script:match(".*/") .. "?.lua;" .. package.path
rawset(_G, "arg", { [0] = script })

local state = tonumber(seed) * 2654435761 + 1
local function random(count) -- the script has its own use for math.random
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % count + 1
end

local cycle = {}
cycle[1] = cycle
local NUMBERS = { 0, -1, 1, 2, 3, 0.5, -0.0, 65, 1e-30, 1e9, -1e9, 3e38, 1e300, 1 / 0, -1 / 0, 0 / 0, 2 ^ 31,
  2 ^ 32 - 1, math.maxinteger, math.mininteger }
local OTHERS = { false, true, "", "x", "\0\255", {}, { 0 / 0, 1 / 0, 1e38, -1e38 }, { {}, { {} } }, cycle,
  print, io.stdout }
local seen = {} -- earlier arguments and results, so that objects of one kind turn up in another's place

local function awkward(value)
  local way = random(10)
  if way <= 2 and type(value) == "table" and not getmetatable(value) then
    local copy, keys = {}, {}
    for key, item in pairs(value) do copy[key], keys[#keys + 1] = item, key end
    table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
    local key = keys[random(#keys + 1)] or 1
    copy[key] = awkward(copy[key])
    return copy
  end
  local choices = way <= 6 and NUMBERS or way <= 8 and seen or OTHERS
  return choices[random(#choices + 1)]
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
      changed[at] = awkward(changed[at])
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
