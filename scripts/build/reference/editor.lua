-- Writes the LuaLS definitions that `gimbal new` gives a project: every public name, as a script sees it.

local entries = require "reference.entries"

local editor = {}

---What an editor shows of a comment: its prose and examples, then its annotations.
---@param comment Comment
---@return string
local function documentation(comment)
  local lines = { "---" .. comment.text }
  for _, example in ipairs(comment.examples) do
    lines[#lines + 1] = "---```lua\n---" .. example .. "\n---```"
  end
  table.move(comment.annotations, 1, #comment.annotations, #lines + 1, lines)
  return table.concat(lines, "\n")
end

---@param comment Comment
---@param name string
---@return string
local function declaration(comment, name)
  local params = {}
  for _, param in ipairs(comment.params) do
    params[#params + 1] = param.name ~= "self" and param.name or nil
  end
  local code = comment.type and name .. " = ..." or ("function %s(%s) end"):format(name, table.concat(params, ", "))
  return documentation(comment) .. "\n" .. code .. "\n"
end

---@param comment Comment
---@return string # Such as "fun(x?: number): vec3".
local function function_type(comment)
  local params = {}
  for i, param in ipairs(comment.params) do
    params[i] = ("%s%s: %s"):format(param.name, param.is_optional and "?" or "", param.type)
  end
  return ("fun(%s)%s"):format(table.concat(params, ", "), comment.returns[1] and ": " .. comment.returns[1].type or "")
end

---@class Owner A module such as `gfx`, or a class with methods.
---@field header string[] Its annotations.
---@field members string[]

---Puts a name with its module or class. A module that can be called has the function of its own name as an overload.
---@param owners table<string, Owner> By how their members' names start, such as "gfx." or "mat4:"; "" is OpenGL.
---@param comment Comment
---@param name string
local function add_name(owners, comment, name)
  local is_classic = entries.topic_of(name) == "glut"
  local start = is_classic and "" or name:match("^.*[.:]") or name .. "."
  local owner = owners[start] or { header = {}, members = {} }
  owners[start] = owner
  if comment.is_callback then
    local field = name:sub(#start + 1)
    table.insert(owner.header, ("---%s\n---@field %s? %s"):format(comment.text, field, function_type(comment)))
  elseif start == name .. "." then
    table.insert(owner.header, "---@overload " .. function_type(comment))
  else
    table.insert(owner.members, declaration(comment, name))
  end
end

---@param start string
---@param owner Owner
---@return string
local function write_owner(start, owner)
  local name, members = start:sub(1, -2), table.concat(owner.members, "\n")
  if start == "" then
    return members
  end
  local class = "---@class " .. (start:find("%.$") and "gimbal." or "") .. name
  local header = table.concat({ class, table.unpack(owner.header) }, "\n")
  return ("do\n%s\nlocal %s = {}\n\n%send\n"):format(header, name, members)
end

---The module NAME is the class "gimbal.NAME". The command adds the globals of those classes, and OpenGL's constants.
---@param all Comment[]
---@param list Entry[] Those that users read, which tell the public types from the library's own.
---@return string
function editor.write(all, list)
  local is_listed, owners, blocks = {}, {}, {}
  for _, entry in ipairs(list) do
    is_listed[entry.place] = true
  end
  for _, comment in ipairs(all) do
    blocks[#blocks + 1] = is_listed[comment.place] and not comment.names[1] and documentation(comment) .. "\n" or nil
    for _, name in ipairs(comment.names) do
      if entries.is_public(name) then
        add_name(owners, comment, name)
      end
    end
  end
  for start, owner in pairs(owners) do
    blocks[#blocks + 1] = write_owner(start, owner)
  end
  table.sort(blocks)
  return "---@meta _\n\n" .. table.concat(blocks, "\n")
end

return editor
