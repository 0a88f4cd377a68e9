-- Help for the search that proves each floor and gives hints.
local floors = require("floors")

local advice = {}

---Near the stairs, with wax in hand. A step is worth more than it burns, or the search would dawdle.
---@param state WickState
---@param level cavein.Level
---@return number
function advice.evaluate(state, level)
  local steps = state.stairs and floors.spread(state.map, state.stairs, level)[state.tallow]
  return state.wax + state.score / 4 - 5 * (steps or #level.names)
end

---The score and what has been seen decide nothing.
---@param state WickState
---@return table
function advice.identity(state)
  return { state.tallow, state.wax, state.map, state.moths, state.lit, state.ember }
end

return advice
