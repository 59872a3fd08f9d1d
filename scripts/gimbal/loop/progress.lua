-- A progress bar, for a terminal only. It leaves the cursor at its start, so that the line is free to be wiped.

local system = require "gimbal.core.system"

local WIDTH, REDRAW_SECONDS = 30, 0.1

---@param total integer
---@return { show: fun(done: integer), wipe: fun() }
return function(total)
  local is_seen = total > 1 and system.is_terminal(io.stderr)
  local started, drawn_at = system.clock(), -math.huge
  local progress = {}

  function progress.show(done)
    local now = system.clock()
    if is_seen and now - drawn_at >= REDRAW_SECONDS then
      drawn_at = now
      local filled, seconds_left = WIDTH * done // total, (now - started) * (total - done) / done
      local bar = ("#"):rep(filled) .. ("-"):rep(WIDTH - filled)
      io.stderr:write(("\27[K[%s] frame %d of %d, %.0f s left\r"):format(bar, done, total, seconds_left))
    end
  end

  function progress.wipe()
    if is_seen then
      io.stderr:write("\27[K")
    end
  end

  return progress
end
