-- Typical mistakes in each lab: text of the solution, what a student writes in its place, and the advice that fits.

return {
  table = {
    { "gfx.translate(x, 0.15, z)", "gfx.translate(x, 0, z)", "half under the floor" },
    { "gfx.cube()\ngfx.pop()", "gfx.cube()", "squashed by the top's scale" },
  },
}
