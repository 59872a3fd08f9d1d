-- `gimbal --version`.

local VERSION = "0.1.0"

---@return integer status
return function()
  print(("gimbal %s (%s)"):format(VERSION, _VERSION))
  return 0
end
