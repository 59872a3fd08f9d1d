-- Control points for the scripts on curves and surfaces.

local patch = {}

patch.CURVE = { { -1, -0.8, 0 }, { -0.6, 1.8, 0 }, { 0.5, -1.9, 0 }, { 1, 0.9, 0 } }

-- A hill of `size` by `size` points, in homogeneous coordinates if the inner ones have a `weight`.
function patch.hill(size, weight)
  local rows = {}
  for i = 1, size do
    rows[i] = {}
    for j = 1, size do
      local is_inner = i > 1 and i < size and j > 1 and j < size
      local x, y, z = 2 * (i - 1) / (size - 1) - 1, 2 * (j - 1) / (size - 1) - 1, is_inner and 0.4 + 0.2 * i or -0.1 * j
      local w = is_inner and weight or 1
      rows[i][j] = { x * w, y * w, z * w, weight and w }
    end
  end
  return rows
end

patch.COLORS = { 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 1 }
patch.UVS = { 0, 0, 0, 1, 1, 0, 1, 1 }
patch.NORMALS = { -1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0 }

return patch
