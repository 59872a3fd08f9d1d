-- `gimbal lab grade`: a whole class at once, into one report.

local marking = require "gimbal.labs.marking"
local new_progress = require "gimbal.loop.progress"
local reports = require "gimbal.labs.reports"
local runs = require "gimbal.labs.runs"
local submissions = require "gimbal.labs.submissions"
local system = require "gimbal.core.system"

local grading = {}

---@class ReportFormat
---@field write fun(lab: Lab, rows: Row[]): string
---@field has_pictures? boolean

---@type table<string, ReportFormat>
local FORMATS = {
  csv = { write = reports.csv },
  json = { write = reports.json },
  html = { write = require "gimbal.labs.gallery", has_pictures = true },
}

---@param path string
---@return ReportFormat?
function grading.format(path)
  return FORMATS[path:lower():match("%.(%a+)$")]
end

---@param lab Lab
---@param folder string
---@param names string[]
---@param camera Photographer?
---@return Row[]
local function mark_all(lab, folder, names, camera)
  local rows, progress = {}, new_progress("submission")
  progress.start(#names)
  runs.each(#names, function(i)
    local row = marking.mark(lab, folder .. "/" .. names[i]) --[[@as Row]]
    row.submission, row.picture, row.frame = names[i], camera and row.frame and camera:take(row.frame), nil
    rows[i] = row
    progress.step()
  end)
  progress.wipe()
  return rows
end

---@param lab Lab Prepared.
---@param folder string
---@param path string The report's.
function grading.run(lab, folder, path)
  local format = grading.format(path) --[[@as ReportFormat]]
  local names, others = submissions.list(folder)
  for _, name in ipairs(others) do
    io.stderr:write(("gimbal: warning: '%s' is not a .lua file or a folder, so it is not marked [lab-skipped]\n")
      :format(reports.plain(name)))
  end
  if not names[1] then
    error(("there are no submissions in '%s': each is a .lua file or a folder"):format(folder), 0)
  end
  system.check_writable(path)
  local camera <close> = format.has_pictures and require("gimbal.labs.pictures")(lab) or nil
  lab.picture = camera and camera:take(lab.goals[1])
  local rows, passed = mark_all(lab, folder, names, camera), 0
  system.write_file(path, format.write(lab, rows))
  for _, row in ipairs(rows) do
    passed = passed + (row.status == "passed" and 1 or 0)
  end
  print(("%d of %d passed; the report is in %s"):format(passed, #rows, path))
end

return grading
