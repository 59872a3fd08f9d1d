-- Runs a script under `gimbal render` and reads back what it printed and drew.

local process = require "support.process"

local rendering = {}

-- The options are those of process.script, and `frames`, `input` (the file's text), `output` and `flags`.
function rendering.run(source, options)
  options = options or {}
  options.words = { "render", "main.lua", "-o", options.output or "out.png", table.unpack(options.flags or {}) }
  if options.frames then
    table.insert(options.words, "--frames=" .. options.frames)
  end
  if options.input then
    options.files = options.files or {}
    options.files["keys.txt"] = options.input
    table.insert(options.words, "--input=keys.txt")
  end
  return process.script(source, options)
end

function rendering.succeed(source, options)
  local result = rendering.run(source, options)
  require("luassert").same({ 0, "" }, { result.status, result.stderr })
  return result
end

-- What the script printed, with its lines joined by "; " and its tabs made spaces.
function rendering.log(source, options)
  return (rendering.succeed(source, options).stdout:gsub("\n$", ""):gsub("\n", "; "):gsub("\t", " "))
end

function rendering.picture(result, name)
  return gfx.image(result.folder .. "/" .. (name or "out.png"))
end

-- The names in the folder where the script ran, hidden ones too.
function rendering.files(result)
  local names = {}
  for name in require("lfs").dir(result.folder) do
    names[#names + 1] = not name:find("^%.%.?$") and name or nil
  end
  table.sort(names)
  return table.concat(names, " ")
end

return rendering
