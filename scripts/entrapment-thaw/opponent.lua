-- Morphius takes the square that leaves the smallest share of the Wizard's moves good, so he sets traps even in a round
-- that he has lost to best play. Among equals he blocks if he can, and then draws lots, so that wins differ.
local Ice = require("entrapment/lib/ice")
local Foresight = require("entrapment-thaw/lib/foresight")

-- The moves that he may imagine in one decision, for each unit of his strength's depth.
local MOVES_TO_A_DEPTH = 250

---@param game cavein.Entrapment
---@param legal string[]
---@return string[] squares Shuffled, with the blocks first.
local function by_preference(game, legal)
  local ice = Ice.read(game)
  local blocks, others = {}, {} ---@type string[], string[]
  for _, square in ipairs(legal) do
    local list = table.find(ice:exits(ice.wizard), ice:cell(square)) and blocks or others
    table.insert(list, math.random(#list + 1), square)
  end
  return table.move(others, 1, #others, #blocks + 1, blocks)
end

local hooks = {}

---@param game cavein.Entrapment
---@param legal string[] Never empty.
---@return string
function hooks.choose_move(game, legal)
  local squares = by_preference(game, legal)
  local strength = math.min(game.depth or 1, 32)
  local foresight = Foresight.new(game, MOVES_TO_A_DEPTH * strength)
  local choice = squares[1]
  -- At his laziest he sees only a trap that springs at once.
  for depth = 0, math.min(2 * (strength - 1), #legal + 1) do
    local best, least = choice, math.huge
    for _, square in ipairs(squares) do
      local share = foresight:share_good(square, depth, least)
      if foresight.left < 0 then
        return choice -- A half-searched depth is less trustworthy than the last whole one.
      elseif share < least then
        best, least = square, share
      end
    end
    choice = best
    if least <= 0 then
      break
    end
  end
  return choice
end

return hooks
