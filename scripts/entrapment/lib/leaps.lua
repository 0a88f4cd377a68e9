-- Leaps and replies as `game:after` foresees them, for boards on which added squares have rules of their own.
local Allowance = require("lib/allowance")
local Ice = require("entrapment/lib/ice")

---@class cavein.Leaps
---@field ice cavein.Ice For the board's shape only.
---@field allowance cavein.Allowance
local Leaps = {}
Leaps.__index = Leaps

-- A list of squares is cheaper to read than the dungeon's rooms.
local LIST = 0.25
-- Enough to weigh each of a knight's leaps once.
local FEWEST_MOVES = 160

---@param game cavein.Entrapment
---@param units number The allowance.
---@return cavein.Leaps
function Leaps.new(game, units)
  return setmetatable({ ice = Ice.read(game), allowance = Allowance.new(game, units, FEWEST_MOVES) }, Leaps)
end

---@param game cavein.Entrapment
---@param move string
---@return cavein.Entrapment? game Nil if the move is refused.
function Leaps:after(game, move)
  -- To know what is legal next, the engine tries each leap in turn.
  self.allowance:spend(1 + #self.ice.leaps, LIST)
  return game:after(move)
end

---The Wizard's safe leaps, on his turn.
---@param game cavein.Entrapment
---@return string[]
function Leaps.of(game)
  local leaps = {} ---@type string[]
  for _, move in ipairs(game.status == "playing" and game.legal or {}) do
    leaps[#leaps + 1] = move ~= "pass" and move or nil
  end
  return leaps
end

---@param game cavein.Entrapment
---@param square string
---@return boolean
function Leaps:is_in_reach(game, square)
  return table.find(self.ice:exits(self.ice:cell(game.player)), self.ice:cell(square)) ~= nil
end

---Has Morphius answer the Wizard's move, out of the way if he can.
---@param game cavein.Entrapment
---@return cavein.Entrapment game The Wizard's turn, or the end of the round.
---@return boolean answered False if Morphius has no move.
function Leaps:stand_aside(game)
  local legal = game.status == "playing" and game.legal or {}
  local square = legal[1]
  for _, name in ipairs(legal) do
    if name ~= "pass" and not self:is_in_reach(game, name) then
      square = name
      break
    end
  end
  -- If he has nowhere to go, those were the Wizard's moves.
  local answered = square and self:after(game, square)
  if answered and answered.opponent == square and answered.player == game.player then
    return answered, true
  end
  return game, false
end

return Leaps
