-- Look-ahead for the variants in which Morphius can get in the way: alpha-beta, deepened one
-- leap at a time. Scores are the Wizard's, so Morphius wants them low. Nothing here is random.
local search = {}

-- Loop turns for one decision. Far below the engine's limit, and too quick to be felt.
local WORK_LIMIT = 300000
local WON = 1000000
-- Stands for every square that is out of the way, while there are too many to try each.
local ASIDE = 0

---With this many free squares or fewer, it matters exactly where Morphius waits.
search.ENDGAME = 6

---@class cavein.Search
---@field ice cavein.Ice
---@field may_block boolean
---@field must_move boolean
---@field may_pass boolean
---@field work integer

---@param state cavein.Search
---@return integer[] cells The solid cells a leap from `from`, leaving out `taken`.
local function open_exits(state, from, taken)
  local ice, open = state.ice, {}
  for _, exit in ipairs(ice:exits(from)) do
    if ice.solid[exit] and exit ~= taken then
      open[#open + 1] = exit
    end
  end
  state.work = state.work + #ice.leaps + 1
  return open
end

---@param state cavein.Search
---@return integer[] cells Where Morphius could stand without being in the Wizard's way.
local function waiting_places(state, wizard, morphius, blocks, free)
  if free > search.ENDGAME then
    return free > #blocks and { ASIDE } or {}
  end
  local ice, places = state.ice, {}
  local ruled_out = { [wizard] = true, [morphius] = true }
  for _, cell in ipairs(blocks) do
    ruled_out[cell] = true
  end
  for _, cell in ipairs(ice.cells) do
    if ice.solid[cell] and not ruled_out[cell] then
      places[#places + 1] = cell
    end
  end
  state.work = state.work + #ice.cells
  return places
end

---The engine's rule for Morphius, for positions that have not happened yet.
---@param state cavein.Search
---@return integer[] cells Blocks come first, as they prune the most.
local function replies(state, wizard, morphius, free)
  -- A pass forces him off any square, so against a Wizard who sees that, no block holds.
  if state.may_pass then
    return { ASIDE }
  end
  local blocks = open_exits(state, wizard, morphius)
  local places = waiting_places(state, wizard, morphius, blocks, free)
  if state.may_block or (state.must_move and #places == 0) then
    for _, cell in ipairs(places) do
      blocks[#blocks + 1] = cell
    end
    return blocks
  end
  return #places > 0 and places or { morphius }
end

local wizard_turn

---@param state cavein.Search
---@return number
local function morphius_turn(state, wizard, morphius, free, depth, alpha, beta)
  for _, cell in ipairs(replies(state, wizard, morphius, free)) do
    beta = math.min(beta, wizard_turn(state, wizard, cell, free, depth, alpha, beta))
    if beta <= alpha then
      break
    end
  end
  return beta
end

---@param state cavein.Search
---@param free integer Solid squares with nobody on them: the leaps still needed.
---@return number
function wizard_turn(state, wizard, morphius, free, depth, alpha, beta)
  local exits = open_exits(state, wizard, morphius)
  if #exits == 0 then
    return -free -- The sooner he is trapped, the better.
  elseif free == 1 then
    return WON
  elseif depth == 0 or state.work > WORK_LIMIT then
    return #exits
  end
  state.ice.solid[wizard] = false
  for _, exit in ipairs(exits) do
    alpha = math.max(alpha, morphius_turn(state, exit, morphius, free - 1, depth - 1, alpha, beta))
    if alpha >= beta or state.work > WORK_LIMIT then
      break
    end
  end
  state.ice.solid[wizard] = true
  return alpha
end

---The candidate that leaves the Wizard worst off; the earlier one wins a tie.
---Under `may_pass` this takes away his best leap, in the hope that he will settle for another.
---@param game cavein.Entrapment
---@param ice cavein.Ice
---@param candidates integer[] At least one cell.
---@return integer
function search.best(game, ice, candidates)
  local rules = game.rules
  ---@type cavein.Search
  local state = {
    ice = ice,
    may_block = rules.may_block,
    must_move = rules.must_move,
    may_pass = rules.may_pass,
    work = 0,
  }
  local free = #ice.cells - 2
  local choice = candidates[1]
  for depth = 1, math.min(game.depth, free) do
    local best, lowest = choice, math.huge
    for _, cell in ipairs(candidates) do
      local score = wizard_turn(state, ice.wizard, cell, free, depth, -math.huge, lowest)
      if state.work > WORK_LIMIT then
        return choice -- A half-searched depth is less trustworthy than the last whole one.
      end
      if score < lowest then
        best, lowest = cell, score
      end
    end
    choice = best
  end
  return choice
end

return search
