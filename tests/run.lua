-- Runs tests/lua/*_spec.lua with busted, inside gimbal: `make test-lua [ONLY=pattern]`.
-- Specs see the globals that any script sees, and name files from the project's folder.

local only = ...
require("gimbal.script.files").set_folder(".")
package.path = "tests/?.lua;" .. package.path
require "support.assertions"

_G.arg = {
  "--output=support.summary",
  "--no-auto-insulate", -- C modules own resources, so they are opened once
  "--sort-files",
  "--pattern=" .. (only and only:gsub("_spec.*", "") .. ".*" or "") .. "_spec%.lua$",
  "tests/lua",
}
local _ <close> = setmetatable({}, { __close = require("support.process").remove_folders })
require "busted.runner" { standalone = false }
