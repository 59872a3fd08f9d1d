-- A small complete game: roll the ball to the gems and keep away from the drones. Keys, mouse, collisions and a score.

app.window { title = "Gem run" }

local ARENA = 6 -- from the middle of the floor to its edge
local RADIUS, SPEED, PANEL_HEIGHT = 0.45, 6, 80
local CAMERA = { eye = { 0, 10, 11 }, target = { 0, -1.9, 0 } }
local DIRECTIONS = { left = vec3(-1, 0, 0), right = vec3(1, 0, 0), up = vec3(0, 0, -1), down = vec3(0, 0, 1) }

local game
local best = 0

local function new_game()
  game = { ball = vec3(0, 0, 4), gem = vec3(0, 0, 0), drones = {}, score = 0, is_over = false }
end
new_game()

local function free_place()
  local place
  repeat
    place = vec3(math.random() * 2 - 1, 0, math.random() * 2 - 1) * (ARENA - RADIUS)
  until place:distance(game.ball) > 4
  return place
end

local function inside(place)
  local edge = ARENA - RADIUS
  return vec3(math.max(-edge, math.min(place.x, edge)), 0, math.max(-edge, math.min(place.z, edge)))
end

-- Two balls touch when their centres are nearer than the sum of their radii.
local function touches_ball(place)
  return place:distance(game.ball) < 2 * RADIUS
end

local function move_ball(dt)
  local way = vec3(0, 0, 0)
  for key, direction in pairs(DIRECTIONS) do
    if input.down(key) then way, game.goal = way + direction, nil end
  end
  if game.goal and game.goal:distance(game.ball) > SPEED * dt then way = game.goal - game.ball end
  if way:length() > 0 then game.ball = inside(game.ball + way:normalized() * SPEED * dt) end
end

local function move_drone(drone, dt)
  local ahead = drone.place + drone.velocity * dt
  drone.place = inside(ahead)
  local bounce_x, bounce_z = drone.place.x ~= ahead.x and -1 or 1, drone.place.z ~= ahead.z and -1 or 1
  drone.velocity = vec3(drone.velocity.x * bounce_x, 0, drone.velocity.z * bounce_z)
  game.is_over = game.is_over or touches_ball(drone.place)
end

local function step(dt)
  move_ball(dt)
  for _, drone in ipairs(game.drones) do move_drone(drone, dt) end
  if touches_ball(game.gem) then
    game.score, game.gem = game.score + 1, free_place()
    best = math.max(best, game.score)
    local place = free_place()
    table.insert(game.drones, { place = place, velocity = (game.ball - place):normalized() * 3 })
  end
end

function app.update()
  if input.pressed("r") then new_game() end
  while app.tick(0.01) do
    if not game.is_over then step(0.01) end
  end
end

-- Where the line of sight through the mouse meets the plane y = 0.
local function place_under_mouse()
  local x, y = input.mouse()
  local near, far = gfx.unproject(x, y, 0), gfx.unproject(x, y, 1)
  return far.y < 0 and inside(near:lerp(far, near.y / (near.y - far.y))) or nil
end

local function piece(name, place, color, shape, size)
  gfx.push(name)
  gfx.translate(place)
  gfx.rotate(120 * app.time(), 0, 1, 0)
  gfx.color(color)
  shape(size)
  gfx.pop()
end

local function scene()
  gfx.camera(CAMERA)
  if input.down("mouse_left") then game.goal = place_under_mouse() end
  gfx.group("floor", function()
    gfx.translate(0, -RADIUS, 0)
    gfx.grid(2 * ARENA, 1)
    gfx.translate(0, -0.2, 0)
    gfx.color("#39445a")
    gfx.material("matte")
    gfx.box(2 * ARENA, 0.4, 2 * ARENA)
  end)
  piece("ball", game.ball, game.is_over and "gray" or "deepskyblue", gfx.sphere, RADIUS)
  piece("gem", game.gem, "gold", gfx.octahedron, 2.2 * RADIUS)
  for _, drone in ipairs(game.drones) do piece("drone", drone.place, "crimson", gfx.icosahedron, 2 * RADIUS) end
end

local function panel()
  gfx.background("#f2efe6")
  gfx.color(game.is_over and "crimson" or "#1c2029")
  local news = game.is_over and "Caught!" or ""
  gfx.text(("Score %d     Best %d     %s"):format(game.score, best, news), 20, 8, { size = 30 })
  gfx.text("Arrows or click: roll to the gem     R: new game", 20, 48)
end

function app.draw()
  local width, height = app.size()
  local split = math.max(height - PANEL_HEIGHT, 1)
  gfx.viewport(0, 0, width, split, scene)
  gfx.viewport(0, split, width, PANEL_HEIGHT, panel)
end
