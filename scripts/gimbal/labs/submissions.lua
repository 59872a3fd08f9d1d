-- Finds submissions and reads them whole, as a submission's own process can open no file.

local folders = require "gimbal.core.folders"

local submissions = {}

---@class Submission
---@field files table<string, string> Contents, by path within it.
---@field main string

local MOST_MEGABYTES, MOST_ENTRIES, MOST_DEPTH = 8, 2000, 8
local TEXT_EXTENSIONS = { lua = true, txt = true, csv = true, json = true, dat = true }

---What archivers and file managers leave behind.
---@param name string
local function is_litter(name)
  return name:find("^%.") or name == "__MACOSX"
end

---@param name string
local function extension(name)
  return name:lower():match("%.(%w+)$")
end

---@param path string
---@param budget { bytes: integer }
---@return string
local function read(path, budget)
  local file <close>, problem = io.open(path, "rb")
  local text = (file or error("cannot read " .. problem, 0)):read(budget.bytes + 1) or ""
  budget.bytes = budget.bytes - #text
  return budget.bytes >= 0 and text or error(("it is over the limit of %d MB"):format(MOST_MEGABYTES), 0)
end

---Links are never followed.
local function gather(files, root, prefix, budget, depth)
  for _, name in ipairs(folders.list(root .. "/" .. prefix)) do
    local kind = not is_litter(name) and folders.kind(root .. "/" .. prefix .. name)
    budget.entries = budget.entries - (kind and 1 or 0)
    if budget.entries < 0 then
      error(("it has over %d files"):format(MOST_ENTRIES), 0)
    elseif kind == "folder" and depth < MOST_DEPTH then
      gather(files, root, prefix .. name .. "/", budget, depth + 1)
    elseif kind == "file" and TEXT_EXTENSIONS[extension(name)] then
      files[prefix .. name] = read(root .. "/" .. prefix .. name, budget)
    end
  end
end

---The script to run: by its name, or else by the line that `lab start` wrote, or else the only one.
---@param files table<string, string>
---@param lab_name string
---@return string
local function choose_main(files, lab_name)
  local best, best_rank = {}, 0
  for path, text in pairs(files) do
    local stem = path:lower():match("([^/]*)%.lua$")
    local rank = not stem and -1
      or stem == lab_name:lower() and 5
      or stem == "main" and 4
      or text:sub(1, 12):find("-- lab:", 1, true) and 3
      or stem:find(lab_name:lower(), 1, true) and 2
      or 1
    best = rank > best_rank and {} or best
    best_rank = math.max(rank, best_rank)
    best[#best + 1] = rank == best_rank and path or nil
  end
  table.sort(best)
  if #best > 1 then
    error(("it is unclear whether to run %s or %s; name one %s.lua"):format(best[1], best[2], lab_name), 0)
  end
  return best[1] or error("there is no .lua file in it", 0)
end

---@param path string
---@param lab_name string
---@return Submission
local function load_submission(path, lab_name)
  local files, budget = {}, { bytes = MOST_MEGABYTES << 20, entries = MOST_ENTRIES }
  local main = path:match("[^/]*$")
  if folders.kind(path .. "/.") then
    gather(files, path, "", budget, 1)
    main = choose_main(files, lab_name)
  else
    files[main] = read(path, budget)
  end
  return files[main]:find("%S") and { files = files, main = main } or error(main .. " is empty", 0)
end

---A file stands alone; a folder brings its text files.
---@param path string
---@param lab_name string
---@return Submission? submission
---@return string? problem
function submissions.read(path, lab_name)
  local succeeded, result = pcall(load_submission, path, lab_name)
  if succeeded then
    return result
  end
  return nil, "error: " .. tostring(result)
end

---@param folder string
---@return string[] names Of its scripts and folders.
---@return string[] others
function submissions.list(folder)
  local names, others = {}, {}
  for _, name in ipairs(folders.list(folder)) do
    local kind = folders.kind(folder .. "/" .. name)
    if not is_litter(name) then
      table.insert((kind == "folder" or kind == "file" and extension(name) == "lua") and names or others, name)
    end
  end
  return names, others
end

return submissions
