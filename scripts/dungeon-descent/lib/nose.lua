-- What Tarumod's readings say about the unseen cookies. It uses only what is on the screen.
local grid = require("lib/grid")

local nose = {}

---A copy of the numbers on the screen, by room.
---@param game cavein.Dungeon
---@return table<cavein.Cell, integer>
function nose.readings(game)
  local readings = {} ---@type table<cavein.Cell, integer>
  for room, reading in pairs((game --[[@as { scent: table<cavein.Cell, integer> }]]).scent) do
    readings[room] = reading
  end
  return readings
end

---The unseen rooms that could hold a cookie: no landmark's, and none nearer to a reading than it says.
---@param game cavein.Dungeon
---@return cavein.Cell[]
function nose.suspects(game)
  local suspects = {} ---@type cavein.Cell[]
  local rooms, special, scent = game.rooms, game.special, nose.readings(game)
  for _, room in ipairs(grid.cells(game)) do
    local is_possible = rooms[room] == "unseen" and not special[room]
    for from, reading in pairs(scent) do
      is_possible = is_possible and grid.hex_distance(from, room) >= reading
    end
    if is_possible then
      table.insert(suspects, room)
    end
  end
  return suspects
end

---The readings that a cookie in this room would account for.
---@param readings table<cavein.Cell, integer>
---@param room cavein.Cell
---@return cavein.Cell[]
local function explained_by(readings, room)
  local explained = {} ---@type cavein.Cell[]
  for from, reading in pairs(readings) do
    if grid.hex_distance(from, room) == reading then
      table.insert(explained, from)
    end
  end
  return explained
end

---@param readings table<cavein.Cell, integer>
---@param room cavein.Cell
---@return nil
local function strike_off(readings, room)
  for _, from in ipairs(explained_by(readings, room)) do
    readings[from] = nil
  end
end

---The rooms that account for most readings.
---@param readings table<cavein.Cell, integer>
---@param suspects cavein.Cell[]
---@return cavein.Cell[]
local function likeliest(readings, suspects)
  local best, most = {}, 1 ---@type cavein.Cell[], integer
  for _, room in ipairs(suspects) do
    local count = #explained_by(readings, room)
    if count > most then
      best, most = { room }, count
    elseif count == most then
      table.insert(best, room)
    end
  end
  return best
end

---The room in the thick of some others, as going there tells most about the rest.
---@param rooms cavein.Cell[]
---@return cavein.Cell?
local function middle_of(rooms)
  local best = nil ---@type cavein.Cell?
  local least = math.huge ---@type number
  for _, room in ipairs(rooms) do
    local total = 0 ---@type number
    for _, other in ipairs(rooms) do
      total = total + grid.hex_distance(room, other)
    end
    if total < least then
      best = room
      least = total ---@type number
    end
  end
  return best
end

---The best guesses at unseen cookies: enough to account for every reading that the seen ones do not.
---@param game cavein.Dungeon
---@return cavein.Cell[]
function nose.hunches(game)
  local readings = nose.readings(game)
  local hidden = game.cookies.total - game.cookies.found
  for room, shown in pairs(game.rooms) do
    if shown == "cookie" then
      hidden = hidden - 1
      strike_off(readings, room)
    end
  end
  local hunches, suspects = {}, nose.suspects(game) ---@type cavein.Cell[], cavein.Cell[]
  for _ = 1, hidden do
    local room = middle_of(likeliest(readings, suspects))
    if not room then
      break
    end
    table.insert(hunches, room)
    strike_off(readings, room)
  end
  return hunches
end

return nose
