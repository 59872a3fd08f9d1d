local lab = ...

local function view_like(got, wanted)
  for _, shape in ipairs(got.shapes) do
    local view = shape.view
    if lab.near(vec3(view.x, view.y, 0), vec3(wanted.x, wanted.y, 0), 1.5)
      and lab.near(vec3(view.width, view.height, 0), vec3(wanted.width, wanted.height, 0), 1.5) then
      return view
    end
  end
end

local function check_half(side, number, advice)
  return function(got, goal)
    local house, chimney = lab.named(goal, "house")[number], lab.named(goal, "chimney")[number]
    local view = view_like(got, house.view)
    if not view then
      return ("no viewport with the house fills the %s half; work it out from the window's size"):format(side)
    elseif not lab.near(view.ortho or 0, 4) then
      return "the view should have no perspective, and be 4 high: give the camera ortho = 4"
    elseif not lab.near(view.aspect, house.view.aspect) then
      return "the picture is stretched; the projection should have the viewport's shape, not the window's"
    elseif not (lab.is_shown(got, house) and lab.is_shown(got, chimney)) then
      return advice
    end
  end
end

return {
  title = "Two viewports",
  task = "Show the house from the front on the left, and from above on the right, with no perspective.",
  checks_camera = true,
  poses = { { size = { 960, 600 } }, { size = { 700, 500 } } },
  checks = {
    { "The left half shows the front", check_half("left", 1, "the eye should be on the +z axis, facing the origin") },
    { "The right half shows the top", check_half("right", 2, "the eye should be on the +y axis, with -z as its up") },
  },
}
