-- `gimbal FILE`: runs a script, in a window if it draws.

---@param options Options
---@return integer status
return function(options)
  if not package.preload["gimbal.core.canvas"] then
    return (require("gimbal.script").run(options.file, options.args, function(chunk)
      chunk()
    end))
  end
  return require("gimbal.loop.session").run(options, { host = require("gimbal.loop.window_host")(options.fps) })
end
