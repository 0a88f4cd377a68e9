-- How moths wake and fly.
local floors = require("wick/floors")
local grid = require("lib/grid")

local moths = {}

---@class WickMoth
---@field id cavein.Cell Where it roosts. A number would give away how many are hidden.
---@field at cavein.Cell
---@field awake boolean?

local HEARING = 2
local SMOTHER = 5
local POINTS = 10

---One cell nearer to the flame, along the longer gap.
---@param cell cavein.Cell
---@param flame cavein.Cell
---@return cavein.Cell
local function towards(cell, flame)
  local x, y = grid.parse(cell)
  local fx, fy = grid.parse(flame)
  if math.abs(fy - y) > math.abs(fx - x) then
    return grid.name(x, fy > y and y + 1 or y - 1)
  elseif fx ~= x then
    return grid.name(fx > x and x + 1 or x - 1, y)
  end
  return cell
end

---@param state WickState
---@param cell cavein.Cell
---@return boolean
local function taken(state, cell)
  for _, moth in ipairs(state.moths) do
    if moth.at == cell then
      return true
    end
  end
  return false
end

---Flies each waking moth, unless another is in its way. One that meets a flame is gone.
---@param state WickState
---@param events cavein.Event[] Added to.
function moths.fly(state, events)
  local ember = state.ember
  for _, moth in ipairs(table.clone(state.moths)) do
    local to = towards(moth.at, ember and ember.at or state.tallow)
    if moth.awake and moth.at ~= state.tallow and not taken(state, to) then
      moth.at = to
      events[#events + 1] = { kind = "flutter", piece = moth.id, at = to }
    end
    if moth.at == state.tallow then
      state.wax, state.smothered = state.wax - SMOTHER, true
      events[#events + 1] = { kind = "smother", piece = "smoke", at = moth.at }
      table.remove(state.moths, table.find(state.moths, moth))
    elseif ember and moth.at == ember.at then
      ember.catch = ember.catch + 1
      state.score = state.score + POINTS * ember.catch
      events[#events + 1] = { kind = "singe", at = moth.at, points = POINTS * ember.catch }
      table.remove(state.moths, table.find(state.moths, moth))
    end
  end
end

---Wakes the lit moths that are near, or after a flare all of them. So no moth stirs unseen.
---@param state WickState
---@param flared boolean
---@param events cavein.Event[] Added to.
function moths.wake(state, flared, events)
  for _, moth in ipairs(state.moths) do
    if not moth.awake and state.lit[moth.at] and (flared or floors.apart(moth.at, state.tallow) <= HEARING) then
      moth.awake = true
      events[#events + 1] = { kind = "wake", piece = moth.id, at = moth.at }
    end
  end
end

return moths
