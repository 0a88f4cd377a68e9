-- What is lit, what is hidden, and guesses at the rest.
local floors = require("wick/floors")

local light = { CANDLE = 3, FLARE = 7 }

local EMBER = 2

---Lights the cells around the candle and the ember, and remembers them.
---@param state WickState
---@param reach integer The candle's.
---@param level cavein.Level
function light.shine(state, reach, level)
  if state.veiled then
    return -- Or a preview would outline every cell whose light changes.
  end
  state.lit = floors.spread(state.map, state.tallow, level, reach)
  if state.ember then
    for cell, steps in pairs(floors.spread(state.map, state.ember.at, level, EMBER)) do
      state.lit[cell] = math.min(steps, state.lit[cell] or steps)
    end
  end
  for cell in pairs(state.lit) do
    state.seen[cell] = true
  end
end

---@param state WickState
---@return WickState
function light.hide(state)
  state.veiled = true
  for cell in pairs(state.map) do
    if not state.seen[cell] and cell ~= state.stairs then
      state.map[cell] = "fog"
    end
  end
  for index = #state.moths, 1, -1 do
    if not state.seen[state.moths[index].id] then
      table.remove(state.moths, index)
    end
  end
  return state
end

---Scatters walls in the fog, but never so as to cut off the stairs. It counts on no stubs and fears no moths.
---@param seen WickState
---@param level cavein.Level
---@return WickState
function light.guess(seen, level)
  local known = seen.map
  seen.veiled = nil
  for walls = 3, 0, -1 do
    seen.map = table.clone(known)
    for _, cell in ipairs(level.names) do
      if known[cell] == "fog" then
        seen.map[cell] = math.random(15) <= walls and "wall" or "floor"
      end
    end
    if floors.spread(seen.map, seen.tallow, level)[seen.stairs] then
      break
    end
  end
  return seen
end

return light
