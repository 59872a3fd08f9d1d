-- `gimbal help [NAME]`.

local help = require "gimbal.help"

---@param options Options
---@return integer status
return function(options)
  for _, command in ipairs(require("gimbal.commands").COMMANDS) do
    if options.name == command.name then
      return require "gimbal.commands.usage"()
    end
  end
  local text, problem = help.text(options.name)
  if not text then
    io.stderr:write("gimbal: error: ", problem, "\n")
    return 1
  end
  print(text)
  return 0
end
