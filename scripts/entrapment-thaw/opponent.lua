-- Morphius takes the square that leaves the smallest share of the Wizard's moves good, so he sets traps even in a round
-- that he has lost to best play. Among equals he blocks if he can, and then draws lots, so that wins differ.
local Ice = require("entrapment/lib/ice")

-- The moves that he may imagine in one decision, for each unit of his strength's depth.
local MOVES_TO_A_DEPTH = 1000

---@class cavein.Foresight
---@field left integer The moves that he may still imagine.

---@param foresight cavein.Foresight
---@param game cavein.Entrapment
---@param move string
---@return cavein.Entrapment? game Nil once he has thought enough.
local function after(foresight, game, move)
  foresight.left = foresight.left - 1
  return foresight.left >= 0 and game:after(move) or nil
end

---Whether, after this move, the Wizard can win or last `depth` more, whatever Morphius does.
---@param foresight cavein.Foresight
---@param game cavein.Entrapment On the Wizard's turn.
---@param move string
---@param depth integer
---@return boolean
local function is_good(foresight, game, move, depth)
  if depth == 0 then
    return true
  end
  local landed = after(foresight, game, move)
  if not landed or landed.status ~= "playing" then
    return landed ~= nil and landed.status == "won"
  end
  for _, square in ipairs(landed.legal) do
    local answered = after(foresight, landed, square)
    if not answered or answered.status ~= "playing" then
      return false
    end
    local has_a_way = false
    for _, onward in ipairs(answered.legal) do
      has_a_way = has_a_way or is_good(foresight, answered, onward, depth - 1)
    end
    if not has_a_way then
      return false
    end
  end
  return true
end

---@param foresight cavein.Foresight
---@param game cavein.Entrapment
---@param square string
---@param depth integer
---@param enough number He stops counting here.
---@return number share Of the Wizard's moves that are good with Morphius on this square, or -1 if he has none at all.
local function share_good(foresight, game, square, depth, enough)
  local placed = after(foresight, game, square)
  if not placed or placed.status == "lost" then
    return -1
  end
  local moves, count = placed.legal, 0
  for _, move in ipairs(moves) do
    if count / #moves < enough and is_good(foresight, placed, move, depth) then
      count = count + 1
    end
  end
  return count / #moves
end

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
  ---@type cavein.Foresight
  local foresight = { left = MOVES_TO_A_DEPTH * strength }
  local choice = squares[1]
  -- At his laziest he sees only a trap that springs at once.
  for depth = 0, math.min(2 * (strength - 1), #legal + 1) do
    local best, least = choice, math.huge
    for _, square in ipairs(squares) do
      local share = share_good(foresight, game, square, depth, least)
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
