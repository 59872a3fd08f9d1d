-- Lays the entries out as docs/reference.md: a table for each topic, a row for each entry.

local entries = require "reference.entries"

local manual = {}

local OPENING = [[
# Reference

Every name that a script can use. `gimbal help NAME` shows one in the terminal, with its types and an example. Square
brackets mark arguments that can be left out, and braces a family of spellings. The `glut` names need `require "glut"`.
`make docs` writes this page from the comments in the source.
]]

local LAST_TOPICS = { glut = 1, types = 2 }

---@param entry Entry
---@param topic string
---@return string
local function row(entry, topic)
  local patterns, usages, notes = {}, {}, { entry.text ~= "" and entry.text or nil }
  for _, pattern in ipairs(entry.patterns) do
    patterns[#patterns + 1] = (entry.is_type or entries.topic_of(pattern) == topic) and pattern or nil
  end
  for i, form in ipairs(entry.forms) do
    usages[i] = "`" .. (#patterns == 1 and patterns[1] or "") .. form .. "`"
  end
  if #patterns > 1 then
    table.insert(usages, 1, "`" .. table.concat(patterns, "`, `") .. "`")
  end
  for _, item in ipairs(entry.items) do
    local label = entry.is_type and ("`%s` (`%s`)"):format(item.name, item.type)
      or "`" .. (item.name ~= "" and item.name or item.type) .. "`"
    notes[#notes + 1] = item.text ~= "" and label .. ": " .. item.text or entry.is_type and label or nil
  end
  local cells = table.concat(usages, "<br>") .. "\t" .. table.concat(notes, entry.is_type and "<br>" or " ")
  return "| " .. cells:gsub("|", "\\|"):gsub("\t", " | ") .. " |"
end

---@param list Entry[]
---@return string
function manual.write(list)
  local topics, rows = {}, {}
  for _, entry in ipairs(list) do
    for _, topic in ipairs(entry.topics) do
      topics[#topics + 1] = not rows[topic] and topic or nil
      rows[topic] = rows[topic] or {}
      table.insert(rows[topic], row(entry, topic))
    end
  end
  table.sort(topics, function(a, b)
    return (LAST_TOPICS[a] or 0) .. a < (LAST_TOPICS[b] or 0) .. b
  end)
  local sections = { OPENING }
  for i, topic in ipairs(topics) do
    sections[i + 1] = ("## %s\n\n| Name | Meaning |\n|---|---|\n%s\n"):format(topic, table.concat(rows[topic], "\n"))
  end
  return table.concat(sections, "\n")
end

return manual
