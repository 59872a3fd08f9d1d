-- Ready-made models: `local models = require "gimbal.models"`. Each is a function that draws under the current
-- transform, in named groups, and leaves the transform and colour as it found them.

return {
  robot_arm = require "gimbal.models.robot_arm",
  table = require "gimbal.models.table",
  pyramid_city = require "gimbal.models.pyramid_city",
}
