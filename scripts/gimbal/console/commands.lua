-- The colon commands. Each is a row here.

local lookup = require "gimbal.console.lookup"
local spelling = require "gimbal.errors.spelling"

local commands = { NAMES = {} }

---@class ConsoleCommand
---@field name string
---@field operand? string As `:help` shows it.
---@field summary string
---@field run fun(operand: string): string?, string? Gives what to say, or nil and what went wrong.

local COMMANDS ---@type ConsoleCommand[]

---@param subject string
local function help(subject)
  if subject ~= "" then
    return lookup.text(subject)
  end
  local lines = { "Type Lua. Tab completes a name, and help(gfx.rotate) or help \"glLightfv\" explains one." }
  for _, command in ipairs(COMMANDS) do
    lines[#lines + 1] = ("  %-14s %s"):format(":" .. command.name .. " " .. (command.operand or ""), command.summary)
  end
  return table.concat(lines, "\n")
end

COMMANDS = {
  { name = "help", operand = "[NAME]", summary = "show this list, or look up a name", run = help },
}

local COMMAND_OF = {} ---@type table<string, ConsoleCommand>
for i, command in ipairs(COMMANDS) do
  commands.NAMES[i], COMMAND_OF[command.name] = command.name, command
end

---@param name string
---@param operand string
---@return string? text
---@return string? problem
local function run(name, operand)
  local command = COMMAND_OF[name]
  if not command then
    local meant = spelling.likely(name, commands.NAMES)
    return nil, "there is no such command" .. (meant and spelling.suggest(":" .. meant) or "; :help lists them")
  elseif operand ~= "" and not command.operand then
    return nil, ("it takes nothing, got '%s'"):format(operand)
  end
  return command.run(operand)
end

---@param line string Starts with a colon.
---@param number integer The line's.
---@param write Write
---@return boolean succeeded
function commands.run(line, number, write)
  local name, operand = line:match("^%s*:(%S*)%s*(.*)")
  local text, problem = run(name, operand:match(".*%S") or "")
  if problem then
    write(("console:%d: error: :%s: %s"):format(number, name, problem), "error")
  elseif text then
    write(text, "note")
  end
  return not problem
end

return commands
