-- Morphius takes the square that leaves the Wizard the fewest good moves, even in a round that he has lost to best
-- play. Among equals he blocks if he can, and then draws lots, so that one win cannot be learnt by heart.
local Ice = require("entrapment/lib/ice")

-- The moves that he may imagine in one decision, for each move that his strength looks ahead.
local MOVES_TO_A_DEPTH = 2500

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
  local landed = after(foresight, game, move)
  if not landed or landed.status ~= "playing" then
    return landed ~= nil and landed.status == "won"
  elseif depth == 0 then
    return true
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
---@return integer count The Wizard's good moves with Morphius on this square, or -1 if he has no move at all.
local function count_good(foresight, game, square, depth, enough)
  local placed = after(foresight, game, square)
  if not placed or placed.status == "lost" then
    return -1
  end
  local count = 0
  for _, move in ipairs(placed.legal) do
    if count < enough and is_good(foresight, placed, move, depth) then
      count = count + 1
    end
  end
  return count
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
  local deepest = game.depth or 1
  ---@type cavein.Foresight
  local foresight = { left = MOVES_TO_A_DEPTH * math.min(deepest, 16) }
  local choice = squares[1]
  for depth = 0, math.min(deepest - 1, #legal) do
    local best, fewest = choice, math.huge
    for _, square in ipairs(squares) do
      local count = count_good(foresight, game, square, depth, fewest)
      if foresight.left < 0 then
        return choice -- A half-searched depth is less trustworthy than the last whole one.
      elseif count < fewest then
        best, fewest = square, count
      end
    end
    choice = best
    if fewest <= 0 then
      break
    end
  end
  return choice
end

return hooks
