-- What can be seen of a level, as numbered rooms, because names are too slow to search with.
local grid = require("lib/grid")

---@class cavein.Floor: cavein.FloorShape
---@field standing boolean[] By room. The rooms under the two are standing.
---@field links integer[][] Each room's `exits`, in order, less any that are known to have fallen. Quicker to search.
---@field keys (integer|false)[] The way that each seen key points, as an index into `exits`.
---@field cookie boolean[] The cookies that have been seen.
---@field unseen boolean[]
---@field left integer Cookies still to fetch, seen or not.
---@field hidden integer Those not seen.
---@field dark integer How many rooms are unseen.
---@field odds number The chance that any one unseen room holds a cookie.
---@field elgae integer
---@field tarumod integer

---@class cavein.FloorShape
---@field size integer
---@field names cavein.Cell[]
---@field numbers table<cavein.Cell, integer>
---@field exits integer[][] Each room's six neighbours, clockwise from north. Outside is room `size + 1`.

local Floor = {}

---The move for each way.
Floor.WAYS = grid.HEX_DIRECTIONS

Floor.WAY_NUMBERS = { n = 1, ne = 2, se = 3, s = 4, sw = 5, nw = 6 }

---@type table<string, cavein.FloorShape>
local shapes = {}

---@param columns integer
---@param rows integer
---@return cavein.FloorShape
local function lay_out(columns, rows)
  local shape = { size = columns * rows, names = {}, numbers = {}, exits = {} }
  local function at(column, row)
    local inside = column >= 1 and column <= columns and row >= 1 and row <= rows
    return inside and (row - 1) * columns + column or shape.size + 1
  end
  for row = 1, rows do
    for column = 1, columns do
      local room, name = at(column, row), grid.name(column, row)
      local upper = row - column % 2 -- Columns b, d, f… sit half a room lower.
      shape.names[room], shape.numbers[name] = name, room
      shape.exits[room] = {
        at(column, row - 1), at(column + 1, upper), at(column + 1, upper + 1),
        at(column, row + 1), at(column - 1, upper + 1), at(column - 1, upper),
      }
    end
  end
  return shape
end

---@param hidden integer
---@param dark integer
---@return number
function Floor.odds(hidden, dark)
  return hidden / math.max(dark, hidden, 1)
end

---@param game cavein.Dungeon
---@return cavein.Floor
function Floor.read(game)
  local id = game.columns .. "x" .. game.rows
  shapes[id] = shapes[id] or lay_out(game.columns, game.rows)
  local shape, rooms = shapes[id], game.rooms
  local tarumod = shape.numbers[game.tarumod]
  local standing, keys = table.create(shape.size + 1), table.create(shape.size + 1)
  local cookie, unseen = table.create(shape.size + 1), table.create(shape.size + 1)
  local left = game.cookies.total - game.cookies.found
  local hidden, dark = left, 0
  for room = 1, shape.size + 1 do
    local shown = rooms[shape.names[room]]
    standing[room] = shown ~= nil and shown ~= "beam" and shown ~= "ruin"
    keys[room] = Floor.WAY_NUMBERS[shown] or false
    cookie[room] = shown == "cookie"
    unseen[room] = shown == "unseen" and room ~= tarumod
    if cookie[room] then
      hidden = hidden - 1
    elseif unseen[room] then
      dark = dark + 1
    end
  end
  return {
    size = shape.size,
    names = shape.names,
    numbers = shape.numbers,
    exits = shape.exits,
    links = shape.exits,
    standing = standing,
    keys = keys,
    cookie = cookie,
    unseen = unseen,
    left = left,
    hidden = hidden,
    dark = dark,
    odds = Floor.odds(hidden, dark),
    elgae = shape.numbers[game.elgae],
    tarumod = tarumod,
  }
end

---Where a key sends Tarumod once Elgaé has entered its room, or nil if he is blocked.
---@param floor cavein.Floor
---@param elgae integer
---@param tarumod integer
---@param key integer
---@return integer?
function Floor.run(floor, elgae, tarumod, key)
  local room = floor.exits[tarumod][key]
  return floor.standing[room] and room ~= elgae and room or nil
end

return Floor
