-- The duel's look-ahead, done with `game:after`: what each move is worth on a level with added rooms or powers.
local Floor = require("dungeon/lib/floor")
local Future = require("dungeon/lib/future")
local added = require("dungeon/lib/added")

local wager = {}

local UNITS = 80000
local POWERS_TRIED = 8
-- In points: a cookie that is eaten now cannot get the pair out of trouble later.
local THRIFT = 2

---@class cavein.Option
---@field move string
---@field value number The points that the mover gains, less those that the other does.
---@field harm number How far it falls short of the safest move, in cookies.

---@param future cavein.Future After a move.
---@param plies integer That move's, and those to come.
---@param alpha number
---@param beta number
---@param weight number How much the plies to come count.
---@return number value To whoever made the move.
local function value_of(future, plies, alpha, beta, weight)
  local before = future.before --[[@as cavein.Future]]
  local points = future.points - before.points + future.game.scoring.cookie * (future.groped - before.groped)
  if plies == 1 or future:is_cleared() or future.floor.unseen[future.elgae] then
    return points
  end
  local best ---@type number?
  local least, most = points - beta, points - alpha
  for _, way in ipairs(Floor.WAYS) do
    local reply = not future.allowance:is_spent() and future:after(way)
    if reply then
      local value = value_of(reply, plies - 1, least, most, 1)
      best, least = math.max(best or value, value), math.max(least, value)
      if least >= most then
        break
      end
    end
  end
  return points - weight * (best or 0)
end

---@param present cavein.Future
---@param legal string[]
---@param planned string?
---@return cavein.Future[] futures After each step, the planned move and some of the added powers.
local function futures_of(present, legal, planned)
  local powers = added.powers(present.game, legal, POWERS_TRIED)
  local futures = {} ---@type cavein.Future[]
  for _, move in ipairs(legal) do
    if Floor.WAY_NUMBERS[move] or move == planned or table.find(powers, move) and not present.allowance:is_spent() then
      local future = present:after(move)
      futures[#futures + 1] = future and future:survey()
    end
  end
  return futures
end

---@param game cavein.Dungeon
---@param floor cavein.Floor
---@param legal string[]
---@param planned string?
---@param caution number How much the replies count, from 0 to 1.
---@return cavein.Option[]
function wager.options(game, floor, legal, planned, caution)
  local present = Future.present(game, floor, UNITS)
  local futures = futures_of(present, legal, planned)
  local values = {} ---@type number[]
  for plies = 1, game.depth or 1 do
    local deeper = {} ---@type number[]
    for i, future in ipairs(futures) do
      deeper[i] = value_of(future, plies, -math.huge, math.huge, caution)
    end
    if plies > 1 and present.allowance:is_spent() then
      break -- A half-searched depth is less trustworthy than the last whole one.
    end
    values = deeper
  end

  local safest = -math.huge
  for _, future in ipairs(futures) do
    safest = math.max(safest, future:is_cleared() and math.huge or future.outlook)
  end
  local options = {} ---@type cavein.Option[]
  for i, future in ipairs(futures) do
    local eaten = game.cookies.edible[game.turn + 1] + future.found - future.game.cookies.edible[game.turn + 1]
    local harm = future:is_cleared() and 0 or safest - future.outlook
    options[i] = { move = future.move --[[@as string]], value = values[i] - THRIFT * eaten, harm = harm }
  end
  return options
end

return wager
