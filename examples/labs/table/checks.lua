local lab = ...

local function explain_leg(leg, wanted)
  if leg.size.y < wanted.size.y / 10 then
    return "the legs are squashed by the top's scale; pop that scale before you draw them"
  elseif lab.near(leg.size, wanted.size, 0.002) and lab.near(leg.center.y, wanted.center.y - 0.15, 0.002) then
    return "the legs are half under the floor; a cube is centred, so lift each by half its length"
  end
end

return {
  title = "Modelling a table",
  task = "Build the table from five boxes: a top, and four legs that stand on the floor.",
  tolerance = 0.002,
  checks = {
    { "The top is 0.6 by 0.02 by 0.6, at a height of 0.3", lab.part("top") },
    { "A leg stands under each corner", lab.part("leg", explain_leg), points = 2 },
    { "There are five boxes and no more", lab.same_count },
  },
}
