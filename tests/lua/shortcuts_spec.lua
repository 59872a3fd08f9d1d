local process = require "support.process"
local rendering = require "support.rendering"

-- The bits of core/render/renderer.h.
local OFF_SCREEN, FAR_SIDES, NO_SAMPLE, MATERIALS, WIDE_LINES, HIDDEN_ALWAYS = 1, 2, 4, 8, 16, 64
local EXACT = OFF_SCREEN | NO_SAMPLE | MATERIALS | HIDDEN_ALWAYS
local SEEDS = tonumber(os.getenv("SEEDS")) or 16

local COMPARE = [[
  require "glut"
  local canvas, scene = require "gimbal.core.canvas", require "scene_maker"
  local mode = %s
  glutInitDisplayMode(GLUT_DOUBLE | mode)
  -- Multisampled, Mesa 22 draws part of a pixel past the scissor box, where the shortcuts rightly expect nothing.
  if mode == GLUT_MULTISAMPLE then glScissor = function() end end
  glutInitWindowSize(160, 120)
  glutCreateWindow()
  local function picture(seed, shortcuts)
    canvas.set_shortcuts(shortcuts)
    scene(seed)
    return glReadPixels(0, 0, 160, 120, GL_RGB, GL_UNSIGNED_BYTE)
  end
  for seed = 1, %d do
    local plain, quick, changed, lit = picture(seed, %d), picture(seed, %d), 0, 0
    for i = 1, #plain, 3 do
      local most = 0
      for channel = i, i + 2 do most = math.max(most, math.abs(plain[channel] - quick[channel])) end
      changed, lit = changed + (most > 1 and 1 or 0), lit + (plain[i] > 0 and 1 or 0)
    end
    print(seed, changed, lit)
  end
]]

-- The share of the drawn pixels that differ, and a list of the seeds at which any do.
local function difference(mode, seeds, plain, quick, scene)
  local files = { ["scene_maker.lua"] = scene or process.read("tests/support/random_scene.lua") }
  local result = rendering.run(COMPARE:format(mode, seeds, plain, quick), { files = files })
  assert.equal(0, result.status, result.stderr) -- a random scene earns warnings
  local printed = result.stdout
  local all_changed, all_lit, differing = 0, 0, {}
  for seed, changed, lit in printed:gmatch("(%d+)\t(%d+)\t(%d+)") do
    all_changed, all_lit = all_changed + changed, all_lit + lit
    differing[#differing + 1] = changed ~= "0" and ("seed %s: %s pixels"):format(seed, changed) or nil
  end
  assert.is_true(all_lit > 500 * seeds)
  return all_changed / all_lit, differing
end

describe("the renderer's shortcuts", function()
  it("change no pixel of seeded random scenes", function()
    assert.same({}, select(2, difference("GLUT_RGB", SEEDS, WIDE_LINES, WIDE_LINES | EXACT)))
  end)

  it("change no pixel with four samples to each", function()
    assert.same({}, select(2, difference("GLUT_MULTISAMPLE", SEEDS // 2, WIDE_LINES, WIDE_LINES | EXACT)))
  end)

  -- On a solid's very outline its two sides can be equally deep, and then the first drawn would have won.
  it("drop far sides with no more than a stray pixel changed", function()
    local share, seeds = difference("GLUT_RGB", SEEDS, WIDE_LINES, WIDE_LINES | FAR_SIDES)
    assert.is_true(share < 1e-4, table.concat(seeds, ", "))
  end)

  it("draw wide lines much as the driver does, where it has none", function()
    local lines = [[return function(seed)
      math.randomseed(seed)
      glClear(GL_COLOR_BUFFER_BIT)
      for width = 4, 9 do
        glLineWidth(width)
        glBegin(GL_LINES)
        for _ = 1, 2 do glVertex2f(1.8 * math.random() - 0.9, 1.8 * math.random() - 0.9) end
        glEnd()
      end
    end]]
    local share = difference("GLUT_RGB", 4, WIDE_LINES, 0, lines)
    assert.is_true(share > 0 and share < 0.03, share)
  end)
end)
