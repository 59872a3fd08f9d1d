local lab = ...

local NAMES = { "red", "green", "blue" }

local function color_at(shape, point)
  for _, face in ipairs(shape.faces) do
    for i, corner in ipairs(face) do
      if lab.near(corner, point) then
        return face.colors[i]
      end
    end
  end
end

local function check_corners(got, goal)
  local wanted = goal.shapes[1]
  if not got.shapes[1] then
    return "there is no triangle; put three vertices between gfx.begin and gfx.finish"
  end
  for _, point in ipairs(wanted.points) do
    if not color_at(got.shapes[1], point) then
      return ("there is no corner at %s; a vertex is x, then y, then z"):format(lab.show(point))
    end
  end
  return lab.part("triangle")(got, goal)
end

local function check_colors(_, goal)
  local wanted = goal.shapes[1]
  if not wanted.match then
    return "put the corners in place first"
  end
  for i, point in ipairs(wanted.faces[1]) do
    if not lab.near(color_at(wanted.match, point), wanted.faces[1].colors[i], 0.1) then
      return ("the corner at %s should be %s; set a colour before its vertex"):format(lab.show(point), NAMES[i])
    end
  end
end

return {
  title = "A first triangle",
  task = "Draw one triangle with a red, a green and a blue corner.",
  checks = {
    { "The corners are in place", check_corners },
    { "They are red, green and blue", check_colors },
    { "There is one triangle", lab.same_count },
  },
}
