-- A node's fields: how each is checked and handed to C when it is assigned, and what reading it gives.

local check = require "gimbal.check"
local core = require "gimbal.core.scene"
local gfx = require "gimbal.gfx"
local mat4 = require "gimbal.mat4"
local pose = require "gimbal.scene.pose"
local quat = require "gimbal.quat"
local vec3 = require "gimbal.vec3"

local fields = {}

---In the order that a new node takes them.
fields.NAMES = { "name", "matrix", "position", "rotation", "scale", "shape", "mesh", "draw", "color", "material",
  "texture", "shading", "wireframe", "cull", "line_width", "point_size", "visible", "data" }

local LOOKS = { "material", "texture", "shading", "wireframe", "cull", "line_width", "point_size" }
local SHAPES = { "cube", "box", "sphere", "cylinder", "cone", "pyramid", "torus", "teapot", "tetrahedron", "octahedron",
  "dodecahedron", "icosahedron", "plane", "point", "line", "rod", "arrow", "polygon", "polyline", "rect", "circle",
  "label", "grid", "axes" }

---@type table<string, fun(self: NodeState, value: any, name: string, field: string)>
local setters = {}

---Calls a function that checks a field's value, and words its error as the field's.
---@param name string
---@param field string
---@param fn function
local function on_behalf(name, field, fn, ...)
  local succeeded, result = pcall(fn, ...)
  if succeeded then
    return result
  elseif type(result) ~= "string" then
    error(result)
  end
  local problem = result:gsub("^.-:%d+: ", "", 1)
  if field ~= "shape" then
    problem = problem:gsub("^[%w_.]+: ", "", 1):gsub("^argument %d", "it")
  end
  check.fail(name, "field '%s': %s", field, problem)
end

---@param self NodeState
---@return Pose
local function pose_of(self)
  self.pose = self.pose or pose.of(core.matrix(self.core))
  return self.pose
end

local function set_part(self, value, name, field)
  value = value == nil and pose.IDENTITY[field] or pose.check[field](name, field, value)
  local parts = pose_of(self)
  if parts == pose.IDENTITY then
    parts = { position = parts.position, rotation = parts.rotation, scale = parts.scale }
    self.pose = parts
  end
  parts[field], parts.shear = value, field ~= "scale" and parts.shear or nil
  pose.store(self.core, parts)
end

setters.position, setters.rotation, setters.scale = set_part, set_part, set_part

---For any matrix at all, unchecked.
---@param self NodeState
---@param matrix mat4
function fields.place(self, matrix)
  core.set_matrix(self.core, matrix)
  self.pose = nil
end

function setters.matrix(self, value, name)
  fields.place(self, value == nil and mat4() or pose.check.matrix(name, "matrix", value))
end

function setters.name(self, value, name)
  self.fields.name = value ~= nil and check.string(name, "name", value) or nil
  core.set_name(self.core, self.fields.name)
end

function setters.visible(self, value, name)
  core.set_hidden(self.core, value ~= nil and not check.boolean(name, "visible", value))
  self.fields.visible = value
end

function setters.data(self, value)
  self.fields.data = value
end

function setters.color(self, value, name)
  on_behalf(name, "color", core.set_color, self.core, value)
  self.fields.color = value
end

function setters.draw(self, value, name)
  self.callback = value ~= nil and check.type(name, "draw", value, "function") and function()
    value(self.node)
  end or nil
  core.set_callback(self.core, self.callback)
  self.fields.draw = value
end

local function draw_content(shape, mesh)
  if shape then
    gfx[shape[1]](table.unpack(shape, 2))
  end
  if mesh then
    gfx.draw(mesh)
  end
end

-- Nodes of one shape share its ops, which keeps a large tree small and quick to build.
---@type table<string, OpList>
local known_shapes = setmetatable({}, { __mode = "v" })

---@param shape any[]
---@return OpList
local function shape_ops(shape)
  for i = 2, #shape do
    if not math.type(shape[i]) then
      return core.record(draw_content, shape)
    end
  end
  local key = table.concat(shape, " ")
  local ops = known_shapes[key] or core.record(draw_content, shape)
  known_shapes[key] = ops
  return ops
end

local function set_content(self, value, name, field)
  local given = { shape = self.fields.shape, mesh = self.fields.mesh }
  given[field] = value
  local shape, mesh, ops = given.shape, given.mesh, nil
  if shape ~= nil then
    shape = type(shape) == "table" and shape or { shape }
    check.choice(name, "shape", shape[1], SHAPES)
  end
  if mesh ~= nil and getmetatable(mesh) ~= (debug.getregistry().mesh or false) then
    check.expected(name, "mesh", mesh, "a mesh from gfx.mesh or gfx.surface")
  elseif mesh then
    ops = on_behalf(name, field, core.record, draw_content, shape, mesh)
  elseif shape then
    ops = on_behalf(name, field, shape_ops, shape)
  end
  core.set_content(self.core, ops)
  self.fields[field], self.label = value, nil
end

setters.shape, setters.mesh = set_content, set_content

---@param self NodeState
---@param field string Takes `value` in place of its own.
local function apply_look(self, field, value)
  if self.recorded_look then
    core.replay(self.recorded_look)
  end
  for _, look in ipairs(LOOKS) do
    local setting = self.fields[look]
    if look == field then
      setting = value
    end
    if setting ~= nil then
      gfx[look](setting)
    end
  end
end

local function set_look(self, value, name, field)
  core.set_look(self.core, on_behalf(name, field, core.record, apply_look, self, field, value))
  self.fields[field] = value
end

for _, look in ipairs(LOOKS) do
  setters[look] = set_look
end

---@param name string For errors.
---@param self NodeState
---@param field any
function fields.set(name, self, field, value)
  local setter = setters[field] or check.options(name, 1, { [field] = true }, fields.NAMES)
  setter(self, value, name, field)
end

-- A copy of a node's vector that hands changes back, so that `node.position.y = 2` does what it says.
local VEC3, HELD = getmetatable(vec3()), {}
local Part = { __metatable = VEC3 }
for event, handler in pairs(VEC3) do
  Part[event] = handler
end

function Part.__index(part, key)
  return rawget(part, HELD).vector[key]
end

function Part.__pairs(part)
  return next, rawget(part, HELD).vector
end

function Part.__newindex(part, axis, number)
  local held = rawget(part, HELD)
  local name = "node." .. held.field
  check.options(name, 1, { [axis] = true }, { "x", "y", "z" })
  local changed = vec3(pose_of(held.owner)[held.field])
  changed[axis], held.vector = check.number(name, axis, number), vec3(held.vector)
  held.vector[axis] = changed[axis]
  set_part(held.owner, changed, name, held.field)
end

---@param self NodeState
---@param field any
function fields.get(self, field)
  if field == "position" or field == "scale" then
    return setmetatable({ [HELD] = { owner = self, field = field, vector = pose_of(self)[field] } }, Part)
  elseif field == "rotation" then
    return quat(pose_of(self).rotation:unpack())
  elseif field == "matrix" then
    return core.matrix(self.core)
  elseif field == "visible" then
    return self.fields.visible ~= false
  end
  return self.fields[field]
end

return fields
