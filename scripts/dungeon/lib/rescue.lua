-- When to eat a cookie for a power, and where to land.
local survey = require("dungeon/lib/survey")

local rescue = {}

-- A plan that throws away this much of a cookie is worse than a Jump straight onto one.
local GRAVE_HARM = 0.5
-- Landings weighed for a chosen Jump, each of which takes a survey.
local LANDINGS_TRIED = 12

---@param floor cavein.Floor
---@param legal string[]
---@param power "teleport"|"jump"
---@return integer[]? landings Nil if the power is not on offer, and empty if it lands at random.
local function offered(floor, legal, power)
  local landings
  for _, move in ipairs(legal) do
    local word, name = string.match(move, "^(%S+) ?(.*)$")
    if word == power then
      landings = landings or {}
      landings[#landings + 1] = floor.numbers[name]
    end
  end
  return landings
end

---@param floor cavein.Floor
---@param room integer
---@return integer
local function unseen_beside(floor, room)
  local count = 0
  for _, beside in ipairs(floor.exits[room]) do
    count = count + (floor.unseen[beside] and 1 or 0)
  end
  return count
end

---Onto a cookie, which pays for the next Jump, or else to where there is most to be had.
---@param floor cavein.Floor
---@param landings integer[]
---@return string
local function jump(floor, landings)
  if #landings == 0 then
    return "jump"
  end
  local worth, best, most = survey.worth(floor), nil, -math.huge
  table.sort(landings, function(a, b)
    return worth[a] > worth[b] or worth[a] == worth[b] and a < b
  end)
  floor.standing[floor.tarumod] = false
  for i = 1, math.min(#landings, LANDINGS_TRIED) do
    local room = landings[i]
    local value = worth[room] + survey.prospect(floor, room, worth)
    if value > most and worth[room] == worth[landings[1]] then
      best, most = room, value
    end
  end
  floor.standing[floor.tarumod] = true
  return "jump " .. floor.names[best]
end

---To the freest part of the level, and there to the room with the best view.
---@param floor cavein.Floor
---@param landings integer[]
---@return string
local function teleport(floor, landings)
  if #landings == 0 then
    return "teleport"
  end
  local worth, walkable = survey.worth(floor), survey.walkable(floor)
  local freedoms, best, most = {}, nil, -math.huge
  for _, room in ipairs(landings) do
    if not freedoms[room] then
      local freedom, rooms = survey.freedom(floor, room, walkable, worth)
      for _, joined in ipairs(rooms) do
        freedoms[joined] = freedom
      end
    end
    local value = freedoms[room] + (unseen_beside(floor, room) + math.random()) / 100
    if value > most then
      best, most = room, value
    end
  end
  return "teleport " .. floor.names[best]
end

---The power to use, if steps alone are getting nowhere or would do grave harm.
---@param floor cavein.Floor
---@param legal string[]
---@param plan cavein.Plan? The best that steps can do.
---@return string?
function rescue.move(floor, legal, plan)
  if plan and plan.harm < GRAVE_HARM then
    return nil
  end
  local jumps, teleports = offered(floor, legal, "jump"), offered(floor, legal, "teleport")
  local cookie_on_offer = false
  for _, room in ipairs(jumps or {}) do
    cookie_on_offer = cookie_on_offer or floor.cookie[room]
  end
  if cookie_on_offer then
    return jump(floor, jumps)
  elseif plan then
    return nil -- It finds something, and the power will still be there afterwards.
  end
  local cookies, unseen = survey.errands(floor, survey.worth(floor))
  local stranded = #cookies + #unseen == 0
  if teleports and not (stranded and jumps) then
    return teleport(floor, teleports)
  end
  return jumps and jump(floor, jumps)
end

return rescue
