-- `make bench`: times each script given against C, and unless ONLY or SCRIPTS chose those, each front end.

local timing = dofile "tests/bench/tables/timing.lua"
local programs = timing.programs

local MAIN_SCENES = { arms = true, chain = true, city = true, tables = true, teapots = true }
local CONTENTS = { "tables 250", "tables 2500", "beads 500", "beads 5000" }
local FRONT_ENDS = { "classic", "gfx", "scene", "sdl" }

local function both_ways(measurements, prefix, script)
  table.insert(measurements, timing.gimbal(prefix, script, ""))
  table.insert(measurements, timing.gimbal(prefix, script, "--window"))
  return measurements
end

local function time_scene(script)
  local matches, line = programs.start_pictures(script, true)()
  assert(matches, ("%s gets no figure, as its picture is wrong: %s"):format(script, line))
  local c_ms, thin_ms, our_ms, window_ms = timing.medians(both_ways({ timing.glref("", script) }, "", script))
  timing.row(("`%s`"):format(programs.name_of(script)), c_ms, thin_ms, our_ms, window_ms, c_ms / our_ms)
  return c_ms / our_ms
end

local function time_scenes(title, scripts)
  local product = 1
  for _, script in ipairs(scripts) do product = product * time_scene(script) end
  if scripts[2] then timing.row(title, "", "", "", "", product ^ (1 / #scripts)) end
end

local function time_front_ends(content)
  local prefix = "BENCH_CONTENT=" .. programs.quote(content)
  local measurements = { timing.glref(prefix, "tests/bench/through_classic.lua") }
  for _, name in ipairs(FRONT_ENDS) do both_ways(measurements, prefix, ("tests/bench/through_%s.lua"):format(name)) end
  local times = { timing.medians(measurements) }
  for i, name in ipairs(FRONT_ENDS) do
    local title = content:gsub("(%a+) (%d+)", "%2 %1, " .. name)
    timing.row(title, times[1], times[2], times[2 * i + 1], times[2 * i + 2], times[1] / times[2 * i + 1])
  end
end

local main, others = {}, {}
for _, script in ipairs { ... } do table.insert(MAIN_SCENES[programs.name_of(script)] and main or others, script) end
timing.heading("Scene", "C", "Thin binding", "gimbal", "In a window", "Speed-up")
time_scenes("Geometric mean of the main scenes", main)
time_scenes("Geometric mean of the others", others)
for _, content in ipairs((os.getenv("ONLY") or os.getenv("SCRIPTS")) and {} or CONTENTS) do time_front_ends(content) end
