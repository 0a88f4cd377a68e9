-- Plans for a level with added rooms or powers. The quick planner takes every room for an ordinary one, so its plan
-- is rehearsed with `game:after`, and the slow explorer is called only if that goes badly.
local Future = require("dungeon/lib/future")
local added = require("dungeon/lib/added")
local explorer = require("dungeon/lib/explorer")

local foresight = {}

local UNITS = 120000
local POWERS_TRIED = 12
-- These two are in cookies: harm that is not worth a second search, and a gain that is worth a power at once.
local SLIGHT = 0.05
local WINDFALL = 0.5

---What a plan really does.
---@param present cavein.Future
---@param plan cavein.Plan
---@return number? harm Nil if the pair do not go where it says.
local function rehearse(present, plan)
  local future = present ---@type cavein.Future?
  for _, step in ipairs(plan.rehearsal) do
    future = future and future.elgae == step.elgae and future:after(step.move) or nil
    if not future or future.tarumod ~= step.run_to then
      return nil
    elseif future:is_cleared() then
      return 0
    end
  end
  return future and math.max(plan.harm, present.outlook - future:survey().outlook)
end

---The added power that does most good at a stroke, if any does much.
---@param present cavein.Future
---@param legal string[]
---@return cavein.Plan?
local function windfall(present, legal)
  local best, most = nil, WINDFALL ---@type cavein.Future?, number
  for _, move in ipairs(added.powers(present.game, legal, POWERS_TRIED)) do
    local future = present.allowance.left > UNITS / 2 and present:after(move)
    if future then
      local gain = future:is_cleared() and math.huge or future:survey().outlook - present.outlook + future.found
      if gain > most then
        best, most = future, gain
      end
    end
  end
  return best and { steps = { best:step() }, harm = 0 }
end

---@param game cavein.Dungeon
---@param floor cavein.Floor
---@param legal string[]
---@param quick cavein.Plan? The planner's.
---@return cavein.Plan?
function foresight.plan(game, floor, legal, quick)
  local present = Future.present(game, floor, UNITS)
  local power = windfall(present, legal)
  if power then
    return power
  end
  local harm = quick and rehearse(present, quick)
  local rehearsed = quick and harm and { steps = quick.steps, harm = harm } or nil
  if rehearsed and rehearsed.harm < SLIGHT then
    return rehearsed
  end
  local explored = explorer.plan(present)
  return rehearsed and (not explored or rehearsed.harm <= explored.harm) and rehearsed or explored
end

return foresight
