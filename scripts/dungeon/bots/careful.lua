-- Plays the dungeon as a thoughtful person would, knowing only what is on the screen.
-- The levels are tuned against this bot, so a change here moves the figures in docs/difficulty.md.
local Floor = require("dungeon/lib/floor")
local added = require("dungeon/lib/added")
local foresight = require("dungeon/lib/foresight")
local memory = require("dungeon/lib/memory")
local planner = require("dungeon/lib/planner")
local rescue = require("dungeon/lib/rescue")

-- A glance is usually enough; the wider beams are for tight corners.
local WIDTHS = { 2, 5, 14 }
-- Among added rooms a plan is rehearsed, so it must not be hasty, and the explorer sees to tight corners.
local ADDED_WIDTHS = { 2, 6 }

---@type cavein.Floor? The one that the plan was made on.
local floor
local steps, taken, planned_level = {}, 0, nil
-- Each search in a row that finds nothing doubles the time spent wandering before the next.
local failures, wandering = 0, 0
local last_move -- Nil after a random one, so that a bot at a loss reads the floor afresh.
-- An added room may change the floor from out of sight, so once one has been met, memory is not to be trusted.
local met_added = false

---@return string?
local function next_move()
  taken = taken + 1
  return steps[taken] and steps[taken].move
end

---The plan's next move, unless another player or an added room has changed what it would do.
---@param game cavein.Dungeon
---@param legal string[]
---@return string?
local function checked_move(game, legal)
  local step = steps[taken + 1]
  local in_place = step and game.elgae == floor.names[step.elgae] and game.tarumod == floor.names[step.tarumod]
  local after = in_place and table.find(legal, step.move) and game:after(step.move)
  if after and after.tarumod == floor.names[step.run_to] then
    return next_move()
  end
  steps = {}
  return nil
end

---@param game cavein.Dungeon
---@param legal string[]
---@param has_added boolean Whether added rooms or powers are in play.
---@return string?
local function think(game, legal, has_added)
  met_added = met_added or has_added
  floor = met_added and Floor.read(game) or memory.floor(game)
  local widths, hasty = met_added and ADDED_WIDTHS or WIDTHS, not met_added
  local plan = planner.plan(floor, widths, false, hasty)
  if not plan and floor.odds == 0 then
    plan = planner.plan(floor, widths, true, hasty)
  end
  if has_added then
    plan = foresight.plan(game, floor, legal, plan)
  end
  local power = rescue.move(floor, legal, plan)
  if not power and not plan then
    failures = failures + 1
    wandering = 2 ^ failures - 2
    return nil
  end
  steps, taken, failures = plan and not power and plan.steps or {}, 0, 0
  if met_added then
    return power or checked_move(game, legal)
  end
  return power or next_move()
end

local hooks = {}

---@param game cavein.Dungeon
---@param legal string[] Never empty.
---@return string
function hooks.choose_move(game, legal)
  local as_expected = not met_added and memory.update(game, last_move)
  if not as_expected and game.level ~= planned_level then
    steps, planned_level, failures, wandering = {}, game.level, 0, 0
  end
  local move
  if wandering > 0 then
    wandering = wandering - 1
  elseif as_expected then -- The level is the same, and so are its powers.
    move = next_move() or think(game, legal, added.rooms_in_sight(game))
  else
    move = checked_move(game, legal) or think(game, legal, added.in_play(game))
  end
  if move and not table.find(legal, move) then -- Only an unseen added room could have misled the memory.
    move = think(game, legal, true)
  end
  last_move = move
  return move or legal[math.random(#legal)]
end

return hooks
