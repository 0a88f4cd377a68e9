-- The board as numbered cells, because names are too slow to search with.
local grid = require("lib/grid")

---@class cavein.Ice
---@field columns integer
---@field rows integer
---@field leaps integer[][]
---@field solid boolean[] By cell; the squares under both pieces are solid.
---@field cells integer[] The cells that were solid when the board was read.
---@field wizard integer? Nil until he is placed.
---@field opponent integer? Nil until he is placed.
---@field private known_exits table<integer, integer[]>
local Ice = {}
Ice.__index = Ice

---@param game cavein.Entrapment
---@return cavein.Ice
function Ice.read(game)
  local ice = setmetatable({
    columns = game.columns,
    rows = game.rows,
    leaps = game.rules.leaps,
    solid = {},
    cells = {},
    known_exits = {},
  }, Ice)
  for cell = 1, game.columns * game.rows do
    ice.solid[cell] = true
  end
  for _, gaps in ipairs({ game.pits, game.holes }) do
    for _, name in ipairs(gaps) do
      ice.solid[ice:cell(name)] = false
    end
  end
  for cell, solid in ipairs(ice.solid) do
    if solid then
      ice.cells[#ice.cells + 1] = cell
    end
  end
  ice.wizard = game.player and ice:cell(game.player)
  ice.opponent = game.opponent and ice:cell(game.opponent)
  return ice
end

---@param name string
---@return integer
function Ice:cell(name)
  local column, row = grid.parse(name)
  return (row - 1) * self.columns + column
end

---@param cell integer
---@return string
function Ice:name(cell)
  return grid.name((cell - 1) % self.columns + 1, math.floor((cell - 1) / self.columns) + 1)
end

---The cells one leap from this one, solid or not.
---@param cell integer
---@return integer[]
function Ice:exits(cell)
  local exits = self.known_exits[cell]
  if exits then
    return exits
  end
  exits = {}
  local x, y = (cell - 1) % self.columns, math.floor((cell - 1) / self.columns)
  for _, leap in ipairs(self.leaps) do
    local to_x, to_y = x + leap[1], y + leap[2]
    if to_x >= 0 and to_x < self.columns and to_y >= 0 and to_y < self.rows then
      exits[#exits + 1] = to_y * self.columns + to_x + 1
    end
  end
  self.known_exits[cell] = exits
  return exits
end

---For each solid cell that the Wizard could still get to, how many such cells leap to it.
---A cell that is cut off has no entry.
---@return table<integer, integer>
function Ice:ways_in()
  if not self.wizard then
    return {}
  end
  local ways = { [self.wizard] = 0 }
  local pending = { self.wizard }
  while #pending > 0 do
    for _, exit in ipairs(self:exits(table.remove(pending))) do
      if self.solid[exit] then
        if not ways[exit] then
          pending[#pending + 1] = exit
        end
        ways[exit] = (ways[exit] or 0) + 1
      end
    end
  end
  return ways
end

return Ice
