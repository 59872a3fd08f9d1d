local classic = require "classic"

rawset(_G, "shade", function(normal, to_light, to_eye, shininess)
  local cosine = math.cos(math.rad(normal:angle(to_light)))
  local highlight = math.max(0, (-to_eye):reflect(normal):dot(to_light)) ^ shininess
  return 0.1 + (cosine > 0 and 0.6 * cosine + 0.3 * highlight or 0)
end)

classic.run(classic.floor)
