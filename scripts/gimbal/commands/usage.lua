-- `gimbal --help`: the table of commands and options, laid out.

local commands = require "gimbal.commands"

---@return integer status
return function()
  print("gimbal draws 3D graphics from Lua scripts.\n\nUsage:")
  for _, command in ipairs(commands.COMMANDS) do
    print(("  gimbal %-30s %s"):format(command.usage, command.summary))
  end
  print("\nOptions:")
  for _, option in ipairs(commands.OPTIONS) do
    print(("  %-14s %s"):format(option.flag .. " " .. (option.value or ""), option.summary))
  end
  print(("  %-14s %s"):format("--", "pass all that follows to the script"))
  print("\nThe exit status is 0, or 1 for a failed script, or 2 for bad usage.")
  return 0
end
