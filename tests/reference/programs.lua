-- Runs gimbal and glref on a `require "glut"` script. It needs a display, and the build folder in BUILD.
-- A script may have the lines "-- tolerance: N%" and "-- frames: N", and an input file, SCRIPT.input.
-- A benchmark with the line "-- pictures: differ" is timed without its picture being compared.

local MOST_WRONG_PERCENT, MOST_BIAS, CHANGED_PER_WRONG, PICTURE_FRAMES = 0.5, 3, 8, 12

local build = assert(os.getenv("BUILD"), "BUILD should name the build folder")
local programs = {
  GLREF = ("timeout 120 %s/reference/glref"):format(build),
  GIMBAL = ("timeout 120 %s/gimbal"):format(build),
}

local function quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

local function read(path)
  local file <close> = io.open(path)
  return file and file:read("a")
end

-- Starts a shell command, and gives a function that waits for it and returns its output and whether it succeeded.
function programs.start(command)
  local pipe = assert(io.popen(("(%s) </dev/null 2>&1"):format(command)))
  return function()
    return pipe:read("a"), pipe:close()
  end
end

function programs.name_of(script)
  return (script:match("[^/]*$"):gsub("%.lua$", ""))
end

-- Gives a function that waits, and returns whether the pictures match (nil if there are none) and a line on them.
function programs.start_pictures(script, in_place)
  local source, input = assert(read(script), "cannot read " .. script), script:gsub("%.lua$", ".input")
  if source:find("\n%-%- pictures: differ") then return function() return true, "not compared" end end
  local most_wrong = tonumber(source:match("\n%-%- tolerance: ([%d.]+)%%") or MOST_WRONG_PERCENT) / 100
  local stem = ("%s/pictures/%s"):format(build, programs.name_of(script))
  local wait = programs.start((([[
    mkdir -p $build/pictures && rm -f $stem.*.png &&
    $glref render $flags -o $stem.expected.png &&
    env -u DISPLAY -u WAYLAND_DISPLAY $gimbal render $flags -o $stem.actual.png &&
    $build/reference/difference $stem.expected.png $stem.actual.png $stem.diff.png]]):gsub("%$(%a+)", {
    build = quote(build), stem = quote(stem), glref = programs.GLREF, gimbal = programs.GIMBAL,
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

programs.quote = quote

return programs
