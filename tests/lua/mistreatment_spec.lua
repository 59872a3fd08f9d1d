-- Real scripts with seeded, awkward arguments. One in six is tried; ROUNDS=N tries each of them N times.

local lfs = require "lfs"
local process = require "support.process"

local ROUNDS = tonumber(os.getenv("ROUNDS"))

local scripts = {}
for _, folder in ipairs { "examples", "examples/classic", "tests/pictures" } do
  for name in lfs.dir(folder) do
    local is_wanted = name:find("%.lua$") and not name:find("^polymer")
    scripts[#scripts + 1] = is_wanted and ("%s/%s/%s"):format(lfs.currentdir(), folder, name) or nil
  end
end
table.sort(scripts)

describe("awkward arguments", function()
  for number = 1, #scripts, ROUNDS and 1 or 6 do
    it("give no worse than a Lua error in " .. scripts[number]:match("[^/]*/[^/]*$"), function()
      for seed = 1, ROUNDS or 1 do
        local result = process.gimbal({ "render", "tests/support/mistreat.lua", "-o", process.folder() .. "/out.png",
          "--size=96x64", "--frames=2", "--", seed, scripts[number] }, { prefix = "timeout 120" })
        assert.contains("mistreating", result.stdout)
        local is_clean = result.status <= 1 -- a sanitizer exits with 99
        assert.is_true(is_clean, ("seed %d, status %d: %s"):format(seed, result.status, result.stderr:sub(-3000)))
      end
    end)
  end
end)
