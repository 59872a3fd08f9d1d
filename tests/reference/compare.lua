-- Holds gimbal's pictures against glref's: lua5.4 tests/reference/compare.lua SCRIPT...
-- The scripts in controls/ draw something else in gimbal, and pass only if that is noticed.

local programs = dofile "tests/reference/programs.lua"

local AT_ONCE = 2

local scripts, waits, failed = { ... }, {}, 0
assert(#scripts > 0, "usage: compare.lua SCRIPT...")
io.stdout:setvbuf("line")
for i, script in ipairs(scripts) do
  for ahead = i, math.min(i + AT_ONCE - 1, #scripts) do
    waits[ahead] = waits[ahead] or programs.start_pictures(scripts[ahead])
  end
  local matches, line = waits[i]()
  local passed = matches == not script:find("controls/[^/]*$")
  print(("%-7s %-20s %s"):format(passed and "ok" or "FAILED:", programs.name_of(script), line))
  failed = failed + (passed and 0 or 1)
end
print(("Pictures: %d passed, %d failed"):format(#scripts - failed, failed))
os.exit(failed == 0)
