-- What Ctrl-C means. It breaks a line typed at a console. Otherwise it ends gimbal, unless there is a prompt: there it
-- drops what was being typed, and breaks the script only if that has stopped giving frames.

local clock = require("gimbal.core.system").clock
local script = require "gimbal.script"
local session = require "gimbal.loop.session"
local stopping = require "gimbal.script.stopping"
local system = require "gimbal.core.system"
local user_line = require("gimbal.core.diagnostics").user_line

local interrupts = {
  is_in_entry = false,
}

local STUCK_SECONDS, INSTRUCTIONS_BETWEEN_LOOKS = 0.5, 10000

local last_pulse = clock()

---Says that the loop is alive.
function interrupts.note_pulse()
  last_pulse = clock()
end

local function break_if_stuck()
  local pulse = last_pulse
  local function look()
    local is_stuck = pulse == last_pulse and clock() > pulse + STUCK_SECONDS and user_line()
    if is_stuck or pulse ~= last_pulse then
      debug.sethook()
    end
    if is_stuck then
      script.interrupt()
    end
  end
  debug.sethook(look, "", INSTRUCTIONS_BETWEEN_LOOKS)
  look()
end

---@param terminal Terminal?
function interrupts.install(terminal)
  system.on_interrupt(function()
    local has_prompt = terminal and terminal.is_interactive
    if interrupts.is_in_entry and (has_prompt or not terminal) then
      io.stderr:write("\n")
      script.interrupt()
    elseif terminal and has_prompt then
      terminal.cancel()
      break_if_stuck()
    else
      session.interrupt()
    end
  end)
end

function interrupts.remove()
  system.on_interrupt(nil)
end

---@param outer thread
local function back_in(outer, ...)
  system.follow(outer)
  return ...
end

---Lets Ctrl-C into a run's coroutines, as Lua's hooks belong to one coroutine each.
---@param env table
function interrupts.reach_coroutines(env)
  local function resume(co, ...)
    system.follow(type(co) == "thread" and co or coroutine.running())
    return back_in(coroutine.running(), coroutine.resume(co, ...))
  end
  local function raising(co, succeeded, ...)
    if not succeeded then
      pcall(coroutine.close, co)
      error((...), 0)
    end
    return ...
  end
  env.coroutine.resume = stopping.passing_on(resume)
  function env.coroutine.wrap(fn)
    local co = coroutine.create(fn)
    return function(...)
      return raising(co, resume(co, ...))
    end
  end
end

return interrupts
