-- Prints "nanoseconds a bead and step | bytes a bead" on one thread, for a "melt" or an "open" chain of a given size.

local clock = require("gimbal.core.system").clock
local kind, beads = arg[1], math.tointeger(arg[2])

local function peak_bytes()
  local status <close> = assert(io.open "/proc/self/status")
  return 1024 * status:read("a"):match "VmHWM:%s*(%d+)"
end

local bytes_before = peak_bytes()
local melt = { beads = 100, chains = beads // 100, box = (beads / 0.844) ^ (1 / 3) }
local p = polymer.new(kind == "melt" and melt or { beads = beads }):set { dt = 0.012 }
local steps = math.max(2e7 // beads, 50)
p:step(steps):set { threads = 1 }
local start = clock()
p:step(steps)
io.write(("%.0f | %.0f"):format((clock() - start) * 1e9 / steps / beads, (peak_bytes() - bytes_before) / beads))
