-- What the benchmark tables share: timing commands side by side, and printing rows.

local programs = dofile "tests/reference/programs.lua"

local timing = { programs = programs }

local ROUNDS = tonumber(os.getenv("ROUNDS")) or 3

-- The times per frame on the first line that a command prints, and then the whole process's time, in milliseconds.
local function run(command)
  local output, succeeded = programs.start(("date +%%s%%3N && %s && date +%%s%%3N"):format(command))()
  local began, printed, ended = output:match("^(%d+)\n(.*)\n(%d+)\n$")
  local figures = {}
  for figure in (succeeded and printed or ""):match("[^\n]*"):gmatch("%d+%.%d+") do
    table.insert(figures, tonumber(figure))
  end
  assert(figures[1] and figures[1] > 0, ("%s printed no time:\n%s"):format(command, output))
  return figures, ended - began
end

-- Each of these gives a function that takes one measurement. `prefix` sets variables.
function timing.glref(prefix, script)
  return function()
    return (run(("%s %s bench %s --frames 8"):format(prefix, programs.GLREF, programs.quote(script))))
  end
end

-- The printed time, unless what 60 more frames add to the process belies it.
function timing.gimbal(prefix, script, flags)
  local command = ("%s %s bench %s %s --frames "):format(prefix, programs.GIMBAL, programs.quote(script), flags)
  return function()
    local _, short_ms = run(command .. 5)
    local figures, long_ms = run(command .. 65)
    local from_outside = (long_ms - short_ms) / 60
    return { from_outside <= 1.5 * figures[1] + 1 and figures[1] or from_outside }
  end
end

-- The measurements take turns, so that a busy moment is as likely to slow any. Returns the median of each figure.
function timing.medians(measurements)
  local columns = {}
  for round = 1, ROUNDS do
    local column = 0
    for _, measure in ipairs(measurements) do
      for _, figure in ipairs(measure()) do
        column = column + 1
        columns[column] = columns[column] or {}
        columns[column][round] = figure
      end
    end
  end
  for i, figures in ipairs(columns) do
    table.sort(figures)
    columns[i] = figures[ROUNDS // 2 + 1]
  end
  return table.unpack(columns)
end

function timing.row(...)
  local cells = { ... }
  for i, cell in ipairs(cells) do cells[i] = math.type(cell) and ("%.1f"):format(cell) or cell end
  print("| " .. table.concat(cells, " | ") .. " |")
  io.stdout:flush()
end

function timing.heading(...)
  timing.row(...)
  print("|" .. ("---|"):rep(select("#", ...)))
end

return timing
