-- Morphius's look-ahead on a board with added squares: alpha-beta over `game:after`, deepened one leap at a time.
-- Scores are the Wizard's, so Morphius wants them low. Nothing here is random.
local Leaps = require("entrapment/lib/leaps")

local ambush = {}

local UNITS = 400000
local WON = 1000000
-- With this many squares or fewer to choose from, he tries them all.
local FEW = 6

---The squares that the Wizard could leap to, or be carried to.
---@param leaps cavein.Leaps
---@param game cavein.Entrapment On the Wizard's turn.
---@return table<string, true>
local function wanted_squares(leaps, game)
  local wanted = {} ---@type table<string, true>
  for _, move in ipairs(Leaps.of(game)) do
    local landed = not leaps.allowance:is_spent() and leaps:after(game, move)
    wanted[move], wanted[landed and landed.player or move] = true, true
  end
  return wanted
end

---@param leaps cavein.Leaps
---@param legal string[] Morphius's moves.
---@param aside cavein.Entrapment The game after one of them.
---@return string[] squares Those of the others that are worth trying.
local function blocks_among(leaps, legal, aside)
  local wanted = #legal > FEW and wanted_squares(leaps, aside)
  local blocks = {} ---@type string[]
  for _, square in ipairs(legal) do
    blocks[#blocks + 1] = square ~= aside.opponent and (not wanted or wanted[square]) and square or nil
  end
  return blocks
end

---@type fun(leaps: cavein.Leaps, game: cavein.Entrapment, depth: integer, alpha: number, beta: number): number
local wizard_turn

---@param leaps cavein.Leaps
---@param game cavein.Entrapment After a leap.
---@param depth integer
---@param alpha number
---@param beta number
---@return number
local function morphius_turn(leaps, game, depth, alpha, beta)
  local aside, answered = leaps:stand_aside(game)
  beta = math.min(beta, wizard_turn(leaps, aside, depth, alpha, beta))
  -- A pass forces him off any square, so against a Wizard who sees that, no block holds.
  if not answered or game.rules.may_pass or beta <= alpha then
    return beta
  end
  for _, square in ipairs(blocks_among(leaps, game.legal, aside)) do
    local blocked = beta > alpha and not leaps.allowance:is_spent() and leaps:after(game, square)
    beta = blocked and math.min(beta, wizard_turn(leaps, blocked, depth, alpha, beta)) or beta
  end
  return beta
end

---@param leaps cavein.Leaps
---@param game cavein.Entrapment
---@param depth integer
---@param alpha number
---@param beta number
---@return number
function wizard_turn(leaps, game, depth, alpha, beta)
  local moves = Leaps.of(game)
  if game.status == "won" then
    return WON
  elseif #moves == 0 then
    return -depth -- The sooner he is trapped, the better.
  elseif depth == 0 then
    return #moves
  end
  for _, move in ipairs(moves) do
    local landed = alpha < beta and not leaps.allowance:is_spent() and leaps:after(game, move)
    alpha = landed and math.max(alpha, morphius_turn(leaps, landed, depth - 1, alpha, beta)) or alpha
  end
  return alpha
end

---Whether some leap would move Morphius, so that it matters where he waits even though he may not block.
---@param leaps cavein.Leaps
---@param game cavein.Entrapment On the Wizard's turn.
---@return boolean
local function is_drawn_in(leaps, game)
  for _, move in ipairs(Leaps.of(game)) do
    local landed = not leaps.allowance:is_spent() and leaps:after(game, move)
    if landed and landed.opponent ~= game.opponent then
      return true
    end
  end
  return false
end

---The square that leaves the Wizard worst off.
---@param game cavein.Entrapment
---@param legal string[]
---@param haunt string Where he goes if nothing is better.
---@return string
function ambush.best(game, legal, haunt)
  local leaps = Leaps.new(game, UNITS)
  local haunted = leaps:after(game, haunt)
  if not haunted or not (game.rules.may_block or game.rules.must_move or is_drawn_in(leaps, haunted)) then
    return haunt
  end
  local squares = blocks_among(leaps, legal, haunted)
  -- The earlier square wins a tie, and he likes to block where he may.
  table.insert(squares, game.rules.may_block and #squares + 1 or 1, haunt)
  local choice = squares[1]
  for depth = 0, game.depth or 1 do
    local best, lowest = choice, math.huge
    for _, square in ipairs(squares) do
      local placed = leaps:after(game, square)
      local score = placed and wizard_turn(leaps, placed, depth, -math.huge, lowest) or math.huge
      if leaps.allowance:is_spent() then
        return choice -- A half-searched depth is less trustworthy than the last whole one.
      elseif score < lowest then
        best, lowest = square, score
      end
    end
    choice = best
  end
  return choice
end

return ambush
