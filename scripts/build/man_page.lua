-- gimbal man_page.lua
-- Prints the man page, from the table of commands.

local commands = require "gimbal.commands"

---@param text string
---@return string
local function escape(text)
  return "\\&" .. text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("'", "\\(aq")
end

---@param term string
---@param summary string
---@param note? string
local function print_item(term, summary, note)
  print((".TP\n\\fB%s\\fR\n%s."):format(escape(term), escape((summary:gsub("^%l", string.upper)))))
  if note then
    print(".br\n" .. escape(note))
  end
end

print [[
.TH GIMBAL 1 "" gimbal "User Commands"
.nh
.ad l
.SH NAME
gimbal \- draw 3D graphics from Lua scripts
.SH SYNOPSIS
.B gimbal
.RI [ COMMAND "] [" OPTIONS "] [" FILE "] [\-\- " ARGS ]
.SH DESCRIPTION
A script draws with the toolkit
.RB ( gfx ", " app ", " scene ", " ui )
or, after \fBrequire "glut"\fR, with OpenGL 1.x, GLU and GLUT under their C names.
It runs in a window, and again on each save, or draws to a file with no display.
.SH COMMANDS]]
for _, command in ipairs(commands.COMMANDS) do
  local flags = command.options[1] and "Options: " .. table.concat(command.options, " ")
  print_item("gimbal " .. command.usage, command.summary, flags)
end

print ".SH OPTIONS"
for _, option in ipairs(commands.OPTIONS) do
  local flags = option.flag .. (option.alias and ", " .. option.alias or "")
  print_item(flags .. (option.value and " " .. option.value or ""), option.summary)
end
print_item("--", "pass all that follows to the script")

print ".SH EXIT STATUS"
print_item("0", "success")
print_item("1", "a script or a check failed")
print_item("2", "bad usage")

print ".SH EXAMPLES"
print_item("gimbal examples robot_arm", "run an example")
print_item("gimbal render main.lua -o turn.gif --frames 100", "make a movie")

print [[
.SH SEE ALSO
.BR lua (1),
and the manual in
.IR share/doc/gimbal ,
under the prefix where gimbal is installed.]]
