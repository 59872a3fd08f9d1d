-- Writes LuaLS definitions of what C defines, so that the type checker knows the modules "gimbal.core.NAME".

local entries = require "reference.entries"

local definitions = {}

---@param comment Comment
---@param class string
---@param member string Such as ".field" or ":method".
---@return string
local function declaration(comment, class, member)
  local params = {}
  for _, param in ipairs(comment.params) do
    params[#params + 1] = param.name
  end
  local code = comment.type and "owner%s = ..." or "function owner%s(%s) end"
  local annotations = table.concat(comment.annotations, "\n")
  return ("do\n---@class %s\nlocal owner\n\n%s\n" .. code:format(member, table.concat(params, ", ")) .. "\nend\n")
    :format(class, annotations)
end

---A method belongs to its class. A public function belongs to the module that its file opens or, failing that, to the
---one named as it starts.
---@param name string
---@param module string?
---@return string class, string member
local function owner_of(name, module)
  local owner, member = name:match("^(.*)([.:][%w_]+)$")
  if member and member:find("^:") then
    return owner:match("[^.]*$"), member
  elseif not entries.is_public(name) then
    return owner, member
  end
  return "gimbal.core." .. (module or owner or "classic"), member or ("." .. name)
end

---@param all Comment[] From C files.
---@param module_of table<string, string> The module that a C file opens, for each that opens one.
---@return table<string, string> texts By file name.
function definitions.write(all, module_of)
  local blocks, texts = { "---@meta _\n" }, {}
  for _, comment in ipairs(all) do
    if comment.class or comment.alias then
      blocks[#blocks + 1] = table.concat(comment.annotations, "\n") .. "\n"
    else
      for _, name in ipairs(comment.names) do
        blocks[#blocks + 1] = declaration(comment, owner_of(name, module_of[comment.file]))
      end
    end
  end
  for _, module in pairs(module_of) do
    texts[module .. ".lua"] = ("---@meta NAME\n\n---@class NAME\nlocal module\nreturn module\n")
      :gsub("NAME", "gimbal.core." .. module)
  end
  texts["all-members.lua"] = table.concat(blocks, "\n")
  return texts
end

return definitions
