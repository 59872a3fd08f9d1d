-- The globals of one run. They are the script's own to change: the library never reads them by name.

local files = require "gimbal.script.files"
local modules = require "gimbal.script.modules"
local scrollback = require "gimbal.dropdown.scrollback"
local stopping = require "gimbal.script.stopping"

local environment = {
  on_new = nil, ---@type fun(env: table)? Gets each run's globals before its script does.
}

---The toolkit's globals. Each is `require "gimbal.NAME"`, loaded when a script first reads it.
environment.TOOLKIT = {
  app = true,
  gfx = true,
  input = true,
  polymer = true,
  scene = true,
  ui = true,
  vec3 = true,
  mat4 = true,
  quat = true,
}

-- Taken before a C module that a script loads can add a global of its own.
local STANDARD = {}
for name, value in pairs(_G) do
  STANDARD[name] = name ~= "_G" and value or nil
end

local function copy(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

-- Only a name that the table lacks comes here, so reading a global stays a plain table hit.
local function load_toolkit(env, name)
  if environment.TOOLKIT[name] then
    rawset(env, name, (require("gimbal." .. name)))
  elseif name == "_G" then
    environment.complete(env)
  end
  return rawget(env, name)
end

---Loads the rest of the toolkit, for a script that is about to get hold of the table itself. It may then list its
---globals or give them a metatable, as strict.lua does.
---@param env any Left alone unless it is a run's globals.
function environment.complete(env)
  if rawget(debug.getmetatable(env) or {}, "__index") == load_toolkit then
    for name in pairs(environment.TOOLKIT) do
      local _ = env[name]
    end
    setmetatable(env, nil)._G = env
  end
end

---@return table env
function environment.new()
  local env = {}
  for name, value in pairs(STANDARD) do
    -- `string` is shared, as strings find their methods there and scripts add to them.
    env[name] = type(value) == "table" and value ~= string and copy(value) or value
  end
  env.print = scrollback.print
  files.install(env)
  stopping.install(env)
  modules.install(env)
  if environment.on_new then
    environment.on_new(env)
  end
  return setmetatable(env, { __index = load_toolkit })
end

return environment
