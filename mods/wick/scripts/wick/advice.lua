-- Help for the search that proves each floor and gives hints.
local floors = require("wick/floors")

local advice = {}

---Near the stairs, with wax in hand. A step is worth more than it burns, or the search would dawdle.
---@param state WickState
---@param level cavein.Level
---@return number
function advice.evaluate(state, level)
  local steps = state.stairs and floors.spread(state.map, state.stairs, level)[state.tallow]
  return state.wax + state.score / 4 - 5 * (steps or #level.names)
end

---The moves worth trying first: every step, and a flick only beside a waking moth.
---@param state WickState
---@param moves string[]
---@return cavein.Step[]
function advice.shortlist(state, moves)
  local steps = {} ---@type cavein.Step[]
  for _, move in ipairs(moves) do
    local target = string.match(move, "^flick (.+)")
    local useful = not target and move ~= "flare"
    for _, moth in ipairs(state.moths) do
      useful = useful or target ~= nil and moth.awake == true and floors.apart(moth.at, target) <= 1
    end
    if useful then
      steps[#steps + 1] = { move }
    end
  end
  return steps
end

---The score and what has been seen decide nothing.
---@param state WickState
---@return table
function advice.identity(state)
  return { state.tallow, state.wax, state.map, state.moths, state.lit, state.ember }
end

return advice
