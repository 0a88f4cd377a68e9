-- Morphius's search. `game:after` is the dear part, so each move is imagined once, and positions that are reached by
-- several routes are shared. Nothing is kept between decisions, or Undo would change his mind.

---@class cavein.Position
---@field game cavein.Entrapment
---@field after table<string, cavein.Position> The moves imagined so far.
---@field lasts number On Morphius's turn: the Wizard is known to last this many moves.
---@field fails number And known not to last this many.

---@class cavein.Foresight
---@field left integer The moves that he may still imagine. Once it is negative, answers mean nothing.
---@field root cavein.Position
---@field seen table<string, cavein.Position> Those on Morphius's turn.
local Foresight = {}
Foresight.__index = Foresight

---@param game cavein.Entrapment
---@return cavein.Position
local function position_of(game)
  return { game = game, after = {}, lasts = 0, fails = math.huge }
end

---@param game cavein.Entrapment
---@return string
local function key_of(game)
  local parts = table.clone(game.pits)
  for cell, special in pairs(game.special) do
    parts[#parts + 1] = cell .. special.kind .. special.state
  end
  table.sort(parts)
  return game.player .. (game.opponent or "") .. ":" .. table.concat(parts)
end

---@param game cavein.Entrapment On Morphius's turn.
---@param moves integer How many he may imagine.
---@return cavein.Foresight
function Foresight.new(game, moves)
  return setmetatable({ left = moves, root = position_of(game), seen = {} }, Foresight)
end

---@param from cavein.Position
---@param move string
---@param is_wizards boolean
---@return cavein.Position? position Nil once he has thought enough.
function Foresight:play(from, move, is_wizards)
  if not from.after[move] then
    self.left = self.left - 1
    local game = self.left >= 0 and from.game:after(move)
    if game and is_wizards then
      local key = key_of(game)
      self.seen[key] = self.seen[key] or position_of(game)
      from.after[move] = self.seen[key]
    elseif game then
      from.after[move] = position_of(game)
    end
  end
  return from.after[move]
end

---@param position cavein.Position? On the Wizard's turn.
---@param depth integer
---@return boolean
function Foresight:has_good_move(position, depth)
  if not position or position.game.status ~= "playing" then
    return false
  end
  for _, move in ipairs(position.game.legal) do
    if self:is_good(position, move, depth) then
      return true
    end
  end
  return false
end

---Whether, after this move, the Wizard can win or last `depth` more, whatever Morphius does.
---@param position cavein.Position On the Wizard's turn.
---@param move string
---@param depth integer
---@return boolean
function Foresight:is_good(position, move, depth)
  if depth == 0 then
    return true
  end
  local landed = self:play(position, move, true)
  if not landed or landed.game.status ~= "playing" then
    return landed ~= nil and landed.game.status == "won"
  elseif depth <= landed.lasts or depth >= landed.fails then
    return depth <= landed.lasts
  end
  for _, square in ipairs(landed.game.legal) do
    if not self:has_good_move(self:play(landed, square, false), depth - 1) then
      landed.fails = depth
      return false
    end
  end
  landed.lasts = depth
  return true
end

---@param square string
---@param depth integer
---@param enough number He stops counting here.
---@return number share Of the Wizard's moves that are good with Morphius on this square, or -1 if he has none at all.
function Foresight:share_good(square, depth, enough)
  local placed = self:play(self.root, square, false)
  if not placed or placed.game.status == "lost" then
    return -1
  end
  local moves, count = placed.game.legal, 0
  for _, move in ipairs(moves) do
    if count / #moves < enough and self:is_good(placed, move, depth) then
      count = count + 1
    end
  end
  return count / #moves
end

return Foresight
