-- Two ball-shaped meshes bounce on four kinds of ground in turn. Any key throws them up.
local stay = 5 -- seconds on each

-- The endless ground lies far below the others, so each has a place of its own.
local mesh, field, dunes, hall = vec(0, 400, 0), vec(300, 400, 0), vec(0, 0, 0), vec(600, 400, 0)
add_mesh{ file = "dish.obj", position = mesh, colour = {0.86, 0.8, 0.68} }
add_terrain{ file = "valley.csv", corner = field - vec(4.8, 0, 4.8), spacing = 0.4, colour = {0.62, 0.76, 0.52} }
add_terrain{ file = "dunes.csv", corner = dunes, spacing = 0.5, repeats = true, colour = {0.9, 0.78, 0.56} }
add_level{ file = "hall.bsp", position = hall, scale = 0.03, colour = {0.8, 0.78, 0.76} }

local acts = {
  { caption = "A mesh", at = mesh, from = vec(-2.4, 3, -0.6), throw = vec(0.5, 0, 1), eye = vec(5, 7, 9.5) },
  { caption = "A height field", at = field, from = vec(-3, 3.5, -2), throw = vec(1.5, 0, 0), eye = vec(5, 8, 11) },
  { caption = "Endless terrain", at = dunes, from = vec(0, 2, 0), throw = vec(8, 0, 0), eye = vec(-5, 3, 8), follow = true },
  { caption = "A Quake 3 level", at = hall, from = vec(-5, 3.6, -0.9), throw = vec(3, 0, 0), eye = vec(1, 4.4, 4), wide = true },
}
local balls = { "red", "blue" }
for i, name in ipairs(balls) do
  add_body{ name = name, hull = "ball.obj", scale = 0.42, restitution = 0.55, position = mesh + vec(i, 3, 0) }
end

local function begin(act)
  set_caption(act.caption)
  for i, name in ipairs(balls) do
    set_position(name, act.at + act.from + (i - 1) * vec(0.2, 0.6, 1.7))
    set_velocity(name, act.throw)
    set_angular_velocity(name, {0, 0, 0})
  end
  set_camera(act.at + act.eye, act.at + vec(act.wide and -0.5 or 0, 0.7, 0), act.wide and 78 or 35)
end

local current = acts[1]
begin(current)

function step(time)
  local act = acts[math.min(#acts, 1 + time // stay)]
  if act ~= current then
    current = act
    begin(act)
  end
  if act.follow then
    local middle = (position("red") + position("blue")) / 2
    local target = vec(middle.x, 0.7, middle.z)
    set_camera(target + act.eye, target)
  end
end

function on_key()
  for _, name in ipairs(balls) do add_impulse(name, {0, 4, 0}) end
end
