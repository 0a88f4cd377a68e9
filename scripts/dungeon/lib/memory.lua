-- Keeps a floor up to date from step to step, because reading `game.rooms` again costs as much as a search.
-- It knows only the built-in rules. After anything but an ordinary step, it forgets the floor.
local Floor = require("dungeon/lib/floor")

local memory = {}

local remembered ---@type cavein.Floor?
local steps = 0 -- `game.steps` when it was last right.

---@param floor cavein.Floor
---@param room integer
---@return nil
local function relink(floor, room)
  local links, standing = table.create(6), floor.standing
  for _, beside in ipairs(floor.exits[room]) do
    if standing[beside] then
      links[#links + 1] = beside
    end
  end
  floor.links[room] = links
end

---@param floor cavein.Floor
---@param room integer
---@param has_cookie boolean
---@return nil
local function uncover(floor, room, has_cookie)
  floor.unseen[room], floor.dark, floor.cookie[room] = false, floor.dark - 1, has_cookie
  if has_cookie then
    floor.hidden = floor.hidden - 1
  end
  floor.odds = Floor.odds(floor.hidden, floor.dark)
end

---@param floor cavein.Floor
---@param game cavein.Dungeon
---@param room integer
---@return nil
local function move_tarumod(floor, game, room)
  local ruin = floor.tarumod
  floor.tarumod, floor.standing[ruin], floor.keys[ruin] = room, false, false
  for _, beside in ipairs(floor.links[ruin]) do
    relink(floor, beside)
  end
  if floor.unseen[room] then
    uncover(floor, room, game.cookies.total - game.cookies.found < floor.left)
  end
  if floor.cookie[room] then
    floor.cookie[room], floor.left = false, floor.left - 1
  end
end

---Learns what has come into view, by imagining a step into each room. Only a cookie refuses one.
---@param floor cavein.Floor
---@param game cavein.Dungeon
---@return nil
local function look_around(floor, game)
  for way, room in ipairs(floor.exits[floor.elgae]) do
    if floor.unseen[room] then
      local after = game:after(Floor.WAYS[way])
      floor.keys[room] = after and Floor.WAY_NUMBERS[after.key] or false
      uncover(floor, room, after == nil)
    end
  end
end

---@param floor cavein.Floor
---@param game cavein.Dungeon
---@param way integer
---@return boolean followed False if the step did not do just what its key said.
local function follow(floor, game, way)
  local elgae = floor.exits[floor.elgae][way]
  local key = floor.keys[elgae]
  -- A room with no key may hold a cookie, which Elgaé notices only as he leaves.
  if not key or not floor.keys[floor.elgae] then
    return false
  end
  local run = Floor.run(floor, elgae, floor.tarumod, key)
  if game.elgae ~= floor.names[elgae] or game.tarumod ~= floor.names[run or floor.tarumod] then
    return false
  end
  floor.elgae = elgae
  if run then
    move_tarumod(floor, game, run)
  end
  look_around(floor, game)
  return true
end

---To be called on every turn.
---@param game cavein.Dungeon
---@param move string? The caller's last move.
---@return boolean as_expected Whether it was an ordinary step, and nothing else has happened.
function memory.update(game, move)
  local way = Floor.WAY_NUMBERS[move] ---@type integer?
  steps = steps + 1 -- Another player's move, or a new level, would give another count.
  if not (remembered and way and game.steps == steps and follow(remembered, game, way)) then
    remembered = nil
  end
  return remembered ~= nil
end

---@param game cavein.Dungeon
---@return cavein.Floor floor Later updates change it in place.
function memory.floor(game)
  local floor = remembered
  if not floor then
    floor = Floor.read(game)
    floor.links = table.clone(floor.exits)
    for room = 1, floor.size do
      relink(floor, room)
    end
    remembered, steps = floor, game.steps
  end
  return floor
end

return memory
