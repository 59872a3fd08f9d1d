-- Typical mistakes in each lab: text of the solution, what a student writes in its place, and the advice that fits.

return {
  triangle = {
    {
      "gfx.color(0, 0, 1)\ngfx.vertex(0.5, 1.5, 0)",
      "gfx.vertex(0.5, 1.5, 0)\ngfx.color(0, 0, 1)",
      "before its vertex",
    },
    { "(0.5, 1.5, 0)", "(1.5, 0.5, 0)", "no corner at (0.5, 1.5, 0)" },
  },
  transforms = {
    { "rotate(angle,", "rotate(math.rad(angle),", "angles are in degrees" },
    { "scale(1, stretch, 1)", "scale(stretch)", "it grows every way" },
    { "(0, lift, 0)", "(0, 1, 0)", "should be at a height of 1.3" },
  },
  order = {
    {
      "rotate(angle, 0, 1, 0)\n  gfx.translate(2, 0.25, 0)",
      "translate(2, 0.25, 0)\n  gfx.rotate(angle, 0, 1, 0)",
      "write a rotate before the translate",
    },
    {
      "translate(-2, 1, 0)\n  gfx.rotate(angle, 0, 1, 0)",
      "rotate(angle, 0, 1, 0)\n  gfx.translate(-2, 1, 0)",
      "write the rotate after the translate",
    },
  },
  stack = {
    {
      "gfx.push(\"sail\")\n    gfx.rotate(i * 360 / sails, 0, 0, 1)\n    sail()\n    gfx.pop()",
      "gfx.rotate(360 / sails)\n    sail()",
      "between a push and a pop",
    },
    { "i * 360 / sails", "i * 72", "not evenly spaced" },
  },
  robot_arm = {
    {
      "(0, 2, 0)\n  gfx.rotate(elbow, 0, 0, 1)",
      "(0, 2.75, 0) gfx.rotate(elbow) gfx.translate(0, -0.75, 0)",
      "the forearm turns about its middle",
    },
    {
      "translate(0, 1.5, 0)\n  gfx.rotate(wrist, 0, 0, 1)",
      "rotate(wrist) gfx.translate(0, 1.5, 0)",
      "come away from the wrist",
    },
  },
  camera = {
    { "math.rad(azimuth), math.rad(elevation)", "azimuth, elevation", "take radians" },
    { "distance * math.cos(above)", "distance", "shrink by the cosine" },
  },
  viewports = {
    { "app.size()", "960, 600", "from the window's size" },
    { "{ 0, 0, -1 }", "{ 0, 0, 1 }", "with -z as its up" },
  },
  animation = {
    { "90 * dt", "1.5", "multiply the speed by dt" },
    { "is_moving = not is_moving", "is_moving = false", "each press of space" },
  },
  pyramid_city = {
    { ", 0.45,", ", 0,", "lift it by half its height" },
    { "(columns + 1) / 2", "columns / 2", "count from the middle column" },
  },
  normals = {
    { "face(A, C, B)", "face(A, B, C)", "clockwise from outside" },
    { "(b - a):cross(c - a)", "(c - a):cross(b - a)", "points inwards" },
  },
  lighting = {
    { "facing <= 0", "false", "adds nothing at all" },
    { "math.max(reflected:dot(to_eye), 0)", "reflected:dot(to_eye)", "clamp before the power" },
  },
  clipping = {
    { "p == 0 and q < 0", "false", "the sign of q decides" },
    { "enter > leave", "false", "leaves before it enters" },
  },
  polymer = {
    { "(a + b) / 2", "a", "the cylinder is centred" },
    { "math.deg(math.acos(along.y / along:length()))", "math.acos(along.y / along:length())", "in degrees" },
  },
  table = {
    { "gfx.translate(x, 0.15, z)", "gfx.translate(x, 0, z)", "half under the floor" },
    { "gfx.cube()\ngfx.pop()", "gfx.cube()", "squashed by the top's scale" },
  },
}
