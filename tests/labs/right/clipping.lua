local classic = require "classic"

-- One edge at a time, moving whichever end is outside.
rawset(_G, "clip", function(x1, y1, x2, y2, left, right, bottom, top)
  local a, b = vec3(x1, y1, 0), vec3(x2, y2, 0)
  for _, edge in ipairs { { "x", 1, left }, { "x", -1, right }, { "y", 1, bottom }, { "y", -1, top } } do
    local in_a, in_b = edge[2] * (a[edge[1]] - edge[3]), edge[2] * (b[edge[1]] - edge[3])
    if in_a < 0 and in_b < 0 then
      return false
    elseif in_a < 0 or in_b < 0 then
      local cut = a:lerp(b, in_a / (in_a - in_b))
      a, b = in_a < 0 and cut or a, in_b < 0 and cut or b
    end
  end
  return a.x, a.y, b.x, b.y
end)

classic.run(classic.floor)
