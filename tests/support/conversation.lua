-- A running gimbal that a test types at, through a pipe or a pseudo-terminal. Nothing here sleeps for a set time: each
-- step waits for text that gimbal prints, so a loaded machine only makes it slower.

local process = require "support.process"

local conversation = {}

local Conversation = {}
Conversation.__index = Conversation

-- The shell outlives Ctrl-C, to say how gimbal ended and whether the terminal's modes are as they were.
local IN_TERMINAL = [[trap : INT; stty cols 80 rows 24; before=$(stty -g); sh -c 'echo $$ >pid; exec "$@"' sh %s;
  status=$?; test "$before" = "$(stty -g)" && echo "ended $status, sane" || echo "ended $status, raw"]]

-- The options are `files`, `words` (as the shell would take them), `prefix`, `folder` and `has_terminal`.
-- Hold the result in a to-be-closed variable.
function conversation.start(options)
  local folder = options.folder or process.folder(options.files)
  local command = ("%s %s"):format(process.quote(process.program), options.words or "")
  if options.has_terminal then
    command = ("script -qec %s /dev/null"):format(process.quote(IN_TERMINAL:format(command)))
  end
  local opening = ("cd %s && rm -f typed && mkfifo typed && echo $$ && exec env HOME=%s TERM=xterm SHELL=/bin/sh")
    :format(folder, folder)
  local prefix = options.prefix or "timeout --foreground 120"
  local output = assert(io.popen(("%s %s %s <typed 2>&1"):format(opening, prefix, command)))
  local pid = output:read("l")
  local input = assert(io.open(folder .. "/typed", "r+")) -- also reading, so that a write never raises SIGPIPE
  return setmetatable({ folder = folder, output = output, input = input, pid = pid }, Conversation)
end

function Conversation:type(text)
  self.input:write(text)
  self.input:flush()
  return self
end

-- Reads on until the output ends in `text`, and gives all that came before it.
function Conversation:expect(text)
  local seen = ""
  while seen:sub(-#text) ~= text do
    local byte = self.output:read(1)
    if not byte then
      error(("gimbal ended without printing %q, after:\n%s"):format(text, seen), 2)
    end
    seen = seen .. (byte == "\r" and "" or byte == "\t" and " " or byte)
  end
  return seen:sub(1, -#text - 1)
end

-- The value of an expression, as text.
function Conversation:ask(expression)
  self:type(('("<" .. "=%%s>"):format(%s)\n'):format(expression)):expect("<=")
  return self:expect(">")
end

-- Saves as editors do, by renaming.
function Conversation:save(name, text)
  assert(os.rename(process.write(self.folder .. "/draft", text), self.folder .. "/" .. name))
  return self
end

function Conversation:__close()
  os.execute("kill " .. self.pid .. " 2>/dev/null")
  self.input:close()
  self.output:close()
end

return conversation
