-- `gimbal FILE`: runs a script.

local script = require "gimbal.script"

---@param options Options
---@return integer status
return function(options)
  return (script.run(options.file, options.args, function(chunk)
    chunk()
  end))
end
