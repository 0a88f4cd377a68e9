-- Look-ahead for two players who move the same pair: alpha-beta over the keys that have been seen.
-- A value is the points that the player to move gains, less those that the other does. Nothing here is random.
local Floor = require("dungeon/lib/floor")

local duel = {}

-- Positions for one decision. It keeps a mod's very deep strength within the engine's limit.
local WORK_LIMIT = 20000

---@class cavein.Duel
---@field floor cavein.Floor
---@field scoring table<string, integer>
---@field work integer

---@param state cavein.Duel
---@param room integer? Where Tarumod runs to, if he does.
---@return number
local function points_for(state, room)
  local floor, scoring = state.floor, state.scoring
  if not room then
    return scoring.blocked
  end
  return scoring.run + scoring.cookie * (floor.cookie[room] and 1 or floor.unseen[room] and floor.odds or 0)
end

local best_turn

---@param state cavein.Duel
---@param elgae integer The room that he enters.
---@param left integer Cookies still to fetch.
---@param weight number How much the plies after this one count.
---@return number
local function step_value(state, elgae, tarumod, left, depth, alpha, beta, weight)
  local floor = state.floor
  local key = floor.keys[elgae]
  state.work = state.work + 1
  if not key then -- Not seen yet, so any key is as likely as another.
    local total = 0
    for guess = 1, 6 do
      total = total + points_for(state, Floor.run(floor, elgae, tarumod, guess))
    end
    return total / 6
  end
  local room = Floor.run(floor, elgae, tarumod, key)
  local points = points_for(state, room)
  left = left - (room and floor.cookie[room] and 1 or 0)
  if depth == 1 or left == 0 or state.work > WORK_LIMIT then
    return points
  end
  floor.standing[tarumod] = not room
  local reply = best_turn(state, elgae, room or tarumod, left, depth - 1, points - beta, points - alpha)
  floor.standing[tarumod] = true
  return points - weight * reply
end

---@param state cavein.Duel
---@return number
function best_turn(state, elgae, tarumod, left, depth, alpha, beta)
  local floor, best = state.floor, nil
  for _, room in ipairs(floor.exits[elgae]) do
    if floor.standing[room] and room ~= tarumod and not floor.cookie[room] then
      local value = step_value(state, room, tarumod, left, depth, alpha, beta, 1)
      best, alpha = math.max(best or value, value), math.max(alpha, value)
      if alpha >= beta then
        break
      end
    end
  end
  return best or 0
end

---What each of Elgaé's steps is worth, deepened a ply at a time.
---@param floor cavein.Floor
---@param ways integer[]
---@param scoring table<string, integer>
---@param plies integer
---@param caution number How much the replies count, from 0 to 1.
---@return table<integer, number> values By way.
function duel.values(floor, ways, scoring, plies, caution)
  local state, values = { floor = floor, scoring = scoring, work = 0 }, {}
  for depth = 1, plies do
    local deeper = {}
    for _, way in ipairs(ways) do
      local room = floor.exits[floor.elgae][way]
      deeper[way] = step_value(state, room, floor.tarumod, floor.left, depth, -math.huge, math.huge, caution)
    end
    if state.work > WORK_LIMIT then
      break
    end
    values = deeper
  end
  return values
end

return duel
