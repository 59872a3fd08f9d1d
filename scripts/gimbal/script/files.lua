-- File names in a script are relative to the script's folder, wherever gimbal was started.

local paths = require "gimbal.core.paths"

local files = {}

local folder = "."

---@param path string
---@return string previous
function files.set_folder(path)
  local previous = folder
  folder = path
  paths.set_folder(path)
  return previous
end

---Anything but a file name is left for the function that takes it to judge.
---@generic T
---@param name T
---@return T
function files.resolve(name)
  return type(name) == "string" and name:find("^[^\0]+$") and paths.resolve(name) or name
end

-- A library function is called through pcall so that its complaints are raised again at the script's line.
local function raise_at_caller(succeeded, ...)
  if not succeeded then
    error(..., 2)
  end
  return ...
end

---Makes the functions in a script's own `io` and `os` resolve their file names.
---@param env table
function files.install(env)
  for _, name in ipairs { "open", "lines", "input", "output" } do
    env.io[name] = function(path, ...)
      return raise_at_caller(pcall(io[name], files.resolve(path), ...))
    end
  end
  for _, name in ipairs { "remove", "rename" } do
    env.os[name] = function(path, new_path)
      return raise_at_caller(pcall(os[name], files.resolve(path), files.resolve(new_path)))
    end
  end
end

return files
