-- Keeps a floor up to date from step to step, because reading `game.rooms` again costs as much as a search.
-- After anything but an ordinary step, it forgets the floor and reads it afresh.
local Floor = require("dungeon/lib/floor")

local memory = {}

local floor ---@type cavein.Floor?
local steps = 0 -- `game.steps` when the floor was last right.

---@param known cavein.Floor
---@param room integer
---@return nil
local function relink(known, room)
  local links = table.create(6) ---@type integer[]
  for _, beside in ipairs(known.exits[room]) do
    if known.standing[beside] then
      links[#links + 1] = beside
    end
  end
  known.links[room] = links
end

---@param known cavein.Floor
---@param room integer
---@return nil
local function move_tarumod(known, room)
  known.standing[known.tarumod], known.keys[known.tarumod] = false, false
  for _, beside in ipairs(known.links[known.tarumod]) do
    relink(known, beside)
  end
  if known.cookie[room] then
    known.cookie[room], known.left = false, known.left - 1
  end
  known.tarumod = room
end

---Learns what has come into view, by imagining a step into each room.
---@param known cavein.Floor
---@param game cavein.Dungeon
---@return boolean ordinary Whether each held a key.
local function look_around(known, game)
  for way, room in ipairs(known.exits[known.elgae]) do
    if known.unseen[room] then
      local after = game:after(Floor.WAYS[way])
      local key = after and Floor.WAY_NUMBERS[after.key]
      if not key then
        return false
      end
      known.keys[room], known.unseen[room] = key, false
      known.dark = known.dark - 1
    end
  end
  return true
end

---@param known cavein.Floor
---@param game cavein.Dungeon
---@param way integer
---@return boolean ordinary Whether the step did just what its key said. If not, the floor is left half changed.
local function take_step(known, game, way)
  local elgae = known.exits[known.elgae][way]
  local key = known.keys[elgae]
  -- A room with no key may hide a cookie that Elgaé notices on leaving.
  if not key or not known.keys[known.elgae] or game.elgae ~= known.names[elgae] then
    return false
  end
  local run = Floor.run(known, elgae, known.tarumod, key)
  if game.tarumod ~= known.names[run or known.tarumod] or run and known.unseen[run] then
    return false
  end
  known.elgae = elgae
  if run then
    move_tarumod(known, run)
  end
  return look_around(known, game)
end

---@return nil
function memory.forget()
  floor = nil
end

---To be called on every turn.
---@param game cavein.Dungeon
---@param move string? The caller's last move.
---@return nil
function memory.update(game, move)
  local way = Floor.WAY_NUMBERS[move]
  steps = steps + 1
  if not (floor and way and game.steps == steps and take_step(floor, game, way)) then
    floor = nil
  end
end

---@param game cavein.Dungeon
---@return cavein.Floor floor Later updates change it in place.
function memory.floor(game)
  if floor then
    floor.odds = Floor.odds(floor.hidden, floor.dark)
    return floor
  end
  floor, steps = Floor.read(game), game.steps
  floor.links = table.clone(floor.exits)
  for room = 1, floor.size do
    if floor.standing[room] then
      relink(floor, room)
    end
  end
  return floor
end

return memory
