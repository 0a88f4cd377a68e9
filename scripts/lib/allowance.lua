-- How much more one decision may ask of `game:after`. The hooks that it runs take time that no step counts, and a
-- script has no clock, so the cost is estimated from the board. A unit is about the cost of reading one cell.

---@class cavein.Allowance
---@field left number
---@field cells integer
---@field move_cost number
local Allowance = {}
Allowance.__index = Allowance

local MOVE = 10
local HOOK = 4
-- A hook may search the whole board, this many cells to the unit.
local CELLS_SEARCHED = 100

---@param game cavein.Entrapment|cavein.Dungeon
---@param units number
---@param fewest_moves integer It runs to this many on any board, as most kinds cost far less than they might.
---@return cavein.Allowance
function Allowance.new(game, units, fewest_moves)
  local cells, special = game.columns * game.rows, 0
  for _ in pairs(game.special) do
    special = special + 1
  end
  -- Any of them may have a `turn` hook, which runs on every move.
  local move_cost = math.min(MOVE + special * (HOOK + cells / CELLS_SEARCHED), units / fewest_moves)
  return setmetatable({ left = units, cells = cells, move_cost = move_cost }, Allowance)
end

---@param moves number Moves imagined.
---@param boards number Whole boards read.
---@return nil
function Allowance:spend(moves, boards)
  self.left = self.left - moves * self.move_cost - boards * self.cells
end

---@return boolean
function Allowance:is_spent()
  return self.left <= 0
end

return Allowance
