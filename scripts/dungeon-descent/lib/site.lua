-- A level that is being laid out. Rooms are numbered, because names are too slow for a deal that may be tried often.
local grid = require("lib/grid")

---@class descent.Site
---@field columns integer
---@field rows integer
---@field symbols string[] By room, as in a map. "?" is a room with nothing in it yet.
---@field x integer[] Each room's column.
---@field y number[] Its row, and a half more in the columns that sit lower.
---@field beside integer[][]
local Site = {}
Site.__index = Site

local KEYS = { "N", "NE", "SE", "S", "SW", "NW" }
local HAS_KEY = { ["?"] = true, I = true, C = true }
-- To a room's neighbours: columns right, and rows down.
local OFFSETS = { { 0, -1 }, { 1, -0.5 }, { 1, 0.5 }, { 0, 1 }, { -1, 0.5 }, { -1, -0.5 } }

---@param columns integer
---@param rows integer
---@return descent.Site
function Site.new(columns, rows)
  local site = setmetatable({ columns = columns, rows = rows, symbols = {}, x = {}, y = {}, beside = {} }, Site)
  for room = 1, columns * rows do
    local x = (room - 1) % columns + 1
    local y = math.ceil(room / columns) + (x + 1) % 2 / 2
    local beside = {} ---@type integer[]
    for _, offset in ipairs(OFFSETS) do
      beside[#beside + 1] = site:at(x + offset[1], math.floor(y + offset[2]))
    end
    site.symbols[room], site.x[room], site.y[room], site.beside[room] = "?", x, y, beside
  end
  return site
end

---@param column integer
---@param row integer
---@return integer? room Nil outside the level.
function Site:at(column, row)
  if column < 1 or column > self.columns or row < 1 or row > self.rows then
    return nil
  end
  return (row - 1) * self.columns + column
end

---@param room integer
---@return cavein.Cell
function Site:name(room)
  return grid.name(self.x[room], math.floor(self.y[room]))
end

---@param a integer
---@param b integer
---@return number rooms As the crow flies.
function Site:distance(a, b)
  local across = math.abs(self.x[a] - self.x[b])
  return across + math.max(0, math.abs(self.y[a] - self.y[b]) - across / 2)
end

---How many of the rooms beside one hold this symbol.
---@param room integer
---@param symbol string
---@return integer
function Site:count(room, symbol)
  local count = 0
  for _, beside in ipairs(self.beside[room]) do
    if self.symbols[beside] == symbol then
      count = count + 1
    end
  end
  return count
end

---How far a room is from the nearest that holds this symbol.
---@param room integer
---@param symbol string
---@return number
function Site:gap(room, symbol)
  local least = math.huge
  local other = table.find(self.symbols, symbol)
  while other do
    least = math.min(least, self:distance(room, other))
    other = table.find(self.symbols, symbol, other + 1)
  end
  return least
end

---Puts a symbol in the free room that is marked highest, or in any one of those that tie. So no wish can fail a deal.
---@param symbol string
---@param mark fun(room: integer): number In whole numbers.
---@return integer room
function Site:put(symbol, mark)
  local best, most = 1, -math.huge
  for room, held in ipairs(self.symbols) do
    if held == "?" then
      local marks = mark(room) + math.random()
      if marks > most then
        best, most = room, marks
      end
    end
  end
  self.symbols[best] = symbol
  return best
end

---The key that is rarest within two rooms, so that wherever Elgaé stands he has a choice of ways.
---@param room integer
---@param keys table<integer, integer> Those dealt so far.
---@return integer
function Site:rarest_key(room, keys)
  local counts = { 0, 0, 0, 0, 0, 0 }
  for _, beside in ipairs(self.beside[room]) do
    for _, near in ipairs(self.beside[beside]) do
      local key = keys[near]
      if key then
        counts[key] = counts[key] + 1
      end
    end
  end
  local best, least = 1, math.huge
  for key, count in ipairs(counts) do
    local blurred = count + 2 * math.random() -- Or the keys would fall into a pattern.
    if blurred < least then
      best, least = key, blurred
    end
  end
  return best
end

---Deals the keys, and writes the level as a map.
---@return string
function Site:map()
  local keys = {} ---@type table<integer, integer>
  local words = {} ---@type string[]
  for room, symbol in ipairs(self.symbols) do
    local word = symbol
    if HAS_KEY[symbol] then
      keys[room] = self:rarest_key(room, keys)
      word = (symbol == "?" and "" or symbol .. ":") .. KEYS[keys[room]]
    end
    words[room] = word .. (self.x[room] == self.columns and "\n" or " ")
  end
  return table.concat(words)
end

return Site
