-- What is drawn. The state has been through `hide`, unless Look is on.
local light = require("wick/light")

local GUTTERING = 5

---@param kind string
---@param steps integer? From the flame, if the cell is lit.
---@return string
local function shade(kind, steps)
  if not steps or kind == "fog" then
    return kind
  end
  return kind == "floor" and steps >= light.CANDLE and "dusk" or "lit_" .. kind
end

---@param state WickState
---@param awake integer How many moths are.
---@return cavein.Words
local function prompt(state, awake)
  if state.tallow and state.tallow == state.stairs then
    return { "down", wax = state.wax }
  elseif state.wax == 0 then
    return "out"
  elseif state.wax <= GUTTERING then
    return "guttering"
  elseif state.smothered then
    return "smothered"
  elseif awake > 0 then
    return state.ember and "lured" or { "chased", count = awake }
  end
  return "onward"
end

---@param state WickState
---@param level cavein.Level
---@return cavein.View
return function(state, level)
  ---@type WickMap, table<cavein.Cell, integer>, integer
  local cells, labels, awake = {}, {}, 0
  for cell, kind in pairs(state.map) do
    cells[cell] = shade(kind, state.wax > 0 and state.lit[cell] or nil)
  end
  local bearer = state.wax > 0 and "tallow" or "snuffed"
  local pieces = { state.tallow and { kind = bearer, id = "tallow", at = state.tallow } }
  if state.smothered then
    pieces[#pieces + 1] = { kind = "smoke", at = state.tallow }
  end
  if state.ember then
    pieces[#pieces + 1] = { kind = "ember", at = state.ember.at }
    labels[state.ember.at] = state.ember.turns
  end
  for _, moth in ipairs(state.moths) do
    pieces[#pieces + 1] = { kind = moth.awake and "moth" or "sleeper", at = moth.at, id = moth.id }
    awake = awake + (moth.awake and 1 or 0)
  end
  return {
    cells = cells,
    pieces = pieces,
    labels = labels,
    tally = {
      { label = "floor", value = level.number .. " / " .. level.levels, icon = "wick/stairs" },
      { label = "wax", value = state.wax, icon = "wick/stub" },
      { label = "score", value = state.score, icon = "wick/penny" },
    },
    prompt = prompt(state, awake),
  }
end
