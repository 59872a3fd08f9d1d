-- Holds gimbal against glref on `require "glut"` scripts. It needs a display, and runs from the project's folder:
--   lua5.4 tests/reference/compare.lua pictures BUILD SCRIPT...
--   lua5.4 tests/reference/compare.lua speed BUILD SCRIPT...
-- A script may have the lines "-- tolerance: N%" and "-- frames: N", and an input file, SCRIPT.input.
-- A benchmark with the line "-- pictures: differ" is timed without its picture being compared.

local MOST_WRONG_PERCENT, MOST_BIAS, CHANGED_PER_WRONG = 0.5, 3, 8
local PICTURE_FRAMES, AT_ONCE, SPEED_ROUNDS = 12, 2, 3
local LEAST_MEAN_SPEED_UP, LEAST_SPEED_UP = 2, 1 -- for the main scenes
local MAIN_SCENES = { arms = true, chain = true, city = true, tables = true, teapots = true }

local check, build = ...
local scripts = { select(3, ...) }
local GLREF = ("timeout 120 %s/reference/glref"):format(build)
local GIMBAL = ("env -u DISPLAY -u WAYLAND_DISPLAY timeout 120 %s/gimbal"):format(build)

local function quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

local function read(path)
  local file <close> = io.open(path)
  return file and file:read("a")
end

-- Starts a shell command, and gives a function that waits for it and returns its output and whether it succeeded.
local function start(command)
  local pipe = assert(io.popen(("(%s) </dev/null 2>&1"):format(command)))
  return function()
    return pipe:read("a"), pipe:close()
  end
end

local function name_of(script)
  return (script:match("[^/]*$"):gsub("%.lua$", ""))
end

-- Gives a function that waits, and returns whether the pictures match (nil if there are none) and a line on them.
local function start_pictures(script, in_place)
  local source, input = assert(read(script), "cannot read " .. script), script:gsub("%.lua$", ".input")
  if source:find("\n%-%- pictures: differ") then return function() return true, "not compared" end end
  local most_wrong = tonumber(source:match("\n%-%- tolerance: ([%d.]+)%%") or MOST_WRONG_PERCENT) / 100
  local stem = ("%s/pictures/%s"):format(build, name_of(script))
  local wait = start((([[
    mkdir -p $build/pictures && rm -f $stem.*.png &&
    $glref render $flags -o $stem.expected.png && $gimbal render $flags -o $stem.actual.png &&
    $build/reference/difference $stem.expected.png $stem.actual.png $stem.diff.png]]):gsub("%$(%a+)", {
    build = quote(build), stem = quote(stem), glref = GLREF, gimbal = GIMBAL,
    flags = ("%s --frames %s %s"):format(quote(script), source:match("\n%-%- frames: (%d+)") or PICTURE_FRAMES,
      read(input) and "--input " .. quote(input) or ""),
  })))
  return function()
    local output, succeeded = wait()
    if not succeeded then return nil, output:sub(-600) end
    local wrong, changed, bias = output:match("([%d.]+) wrong ([%d.]+) changed ([%d.]+) bias\n$")
    wrong, changed, bias = tonumber(wrong), tonumber(changed), tonumber(bias)
    local moved = in_place and changed > CHANGED_PER_WRONG * most_wrong
    return wrong <= most_wrong and bias <= MOST_BIAS and not moved,
      ("%5.2f%% wrong, %5.2f%% changed, bias %4.1f   %s.diff.png"):format(100 * wrong, 100 * changed, bias, stem)
  end
end

local checks = {}

-- The scripts in controls/ draw something else in gimbal, and pass only if that is noticed.
function checks.pictures()
  local waits, failed = {}, 0
  for i, script in ipairs(scripts) do
    for ahead = i, math.min(i + AT_ONCE - 1, #scripts) do
      waits[ahead] = waits[ahead] or start_pictures(scripts[ahead])
    end
    local matches, line = waits[i]()
    local passed = matches == not script:find("controls/[^/]*$")
    print(("%-7s %-20s %s"):format(passed and "ok" or "FAILED:", name_of(script), line))
    failed = failed + (passed and 0 or 1)
  end
  print(("Pictures: %d passed, %d failed"):format(#scripts - failed, failed))
  return failed == 0
end

-- The printed time per frame and the whole process's time, in milliseconds.
local function bench(program, script, frames)
  local command = ("%s bench %s --frames %d"):format(program, quote(script), frames)
  local output, succeeded = start(("date +%%s%%3N && %s && date +%%s%%3N"):format(command))()
  local began, figure, ended = output:match("^(%d+)\n.-([%d.]+) ms.*\n(%d+)\n$")
  assert(succeeded and figure and tonumber(figure) > 0, ("%s printed no time:\n%s"):format(command, output))
  return tonumber(figure), ended - began
end

-- The printed time, unless what 40 more frames add to the process belies it.
local function gimbal_frame_ms(script)
  local _, short_ms = bench(GIMBAL, script, 5)
  local figure, long_ms = bench(GIMBAL, script, 45)
  local from_outside = (long_ms - short_ms) / 40
  return from_outside <= 1.5 * figure + 1 and figure or from_outside
end

local function median(values)
  table.sort(values)
  return values[#values // 2 + 1]
end

local function speed_up(script)
  local matches, line = start_pictures(script, true)()
  assert(matches, ("%s gets no figure, as its picture is wrong: %s"):format(script, line))
  local c_times, our_times = {}, {}
  for round = 1, SPEED_ROUNDS do
    c_times[round], our_times[round] = bench(GLREF, script, 8), gimbal_frame_ms(script)
  end
  local c_ms, our_ms = median(c_times), median(our_times)
  print(("%-12s C %8.2f ms   gimbal %8.2f ms   %5.2fx"):format(name_of(script), c_ms, our_ms, c_ms / our_ms))
  return c_ms / our_ms
end

-- Prints and returns the geometric mean and the least of some speed-ups.
local function summarise(title, ratios)
  local product = 1
  for _, ratio in ipairs(ratios) do product = product * ratio end
  local mean, worst = product ^ (1 / #ratios), math.min(table.unpack(ratios))
  print(("%s: geometric mean %.2fx, worst %.2fx"):format(title, mean, worst))
  return mean, worst
end

function checks.speed()
  local main, others = {}, {}
  for _, script in ipairs(scripts) do
    table.insert(MAIN_SCENES[name_of(script)] and main or others, (speed_up(script)))
  end
  if others[1] then summarise("other scenes", others) end
  if not main[1] then return true end
  local mean, worst = summarise(("main scenes (at least %g and %g)"):format(LEAST_MEAN_SPEED_UP, LEAST_SPEED_UP), main)
  return mean >= LEAST_MEAN_SPEED_UP and worst >= LEAST_SPEED_UP
end

assert(checks[check] and #scripts > 0, "usage: compare.lua pictures|speed BUILD SCRIPT...")
io.stdout:setvbuf("line")
os.exit(checks[check]())
