-- Heads for the stairs as if the fog were floor, fetches what lies close by, and flicks rather than be smothered.
local floors = require("wick/floors")

local DETOUR = 3
local WORTH_FETCHING = { stub = true, penny = true }

---@param game cavein.LuaGame
---@return cavein.Cell
local function goal(game)
  local state = game.state --[[@as WickState]]
  local best, nearest = state.stairs or state.tallow, DETOUR + 1
  for cell, steps in pairs(floors.spread(state.map, state.tallow, game, DETOUR)) do
    if WORTH_FETCHING[state.map[cell]] and (steps < nearest or steps == nearest and cell < best) then
      best, nearest = cell, steps
    end
  end
  return best
end

---@type cavein.PlayerHooks
local hooks = {}

---@param game cavein.LuaGame
---@param legal string[]
---@return string
function hooks.choose_move(game, legal)
  local steps = floors.spread(game.state.map, goal(game), game)
  local best, highest = legal[1], -math.huge
  for _, move in ipairs(legal) do
    local after = game:after(move)
    local state = after and after.state --[[@as WickState?]]
    local worth = state and state.wax + state.score / 10 - 2 * (steps[state.tallow] or 0)
    if worth and worth > highest then
      best, highest = move, worth
    end
  end
  return best
end

return hooks
