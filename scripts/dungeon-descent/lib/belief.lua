-- A game as it would look if the nose's hunches were right. The dungeon's planners know nothing of scent, but given
-- this in place of the game they steer for the guessed cookies as they do for seen ones.
local nose = require("dungeon-descent/lib/nose")

---@param game cavein.Dungeon
---@param hunches cavein.Cell[]
---@return table<cavein.Cell, string>
local function rooms_with(game, hunches)
  local rooms = {} ---@type table<cavein.Cell, string>
  for room, shown in pairs(game.rooms) do
    rooms[room] = shown
  end
  for _, room in ipairs(hunches) do
    rooms[room] = "cookie"
  end
  return rooms
end

---@param game cavein.Dungeon
---@param hunches cavein.Cell[] Those that Tarumod has yet to reach.
---@param reached integer How many others he has.
---@return cavein.Dungeon
local function imagine(game, hunches, reached)
  local cookies = game.cookies
  local belief = { cookies = { total = cookies.total, found = cookies.found + reached, edible = cookies.edible } }

  ---@param _ table
  ---@param move string
  ---@return cavein.Dungeon?
  function belief.after(_, move)
    local after = game:after(move)
    if not after then
      return nil
    end
    local place = table.find(hunches, after.tarumod)
    if not place then
      return imagine(after, hunches, reached)
    end
    local others = table.clone(hunches)
    table.remove(others, place)
    return imagine(after, others, reached + 1)
  end

  ---Most imagined positions are never asked for their rooms, which are slow to read.
  ---@param self table<string, any>
  ---@param field string
  ---@return any
  local function read(self, field)
    if field == "rooms" then
      self.rooms = rooms_with(game, hunches)
      return self.rooms
    end
    return game[field]
  end

  return setmetatable(belief, { __index = read }) --[[@as cavein.Dungeon]]
end

---@param game cavein.Dungeon
---@return cavein.Dungeon
return function(game)
  return imagine(game, nose.hunches(game), 0)
end
