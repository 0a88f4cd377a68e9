-- The rival wizard in Person vs. Computer. He sees no more than the person does, and remembers nothing.
-- He plays for points, `game.depth` plies ahead, but will not wreck or stall a level to get them.
local Floor = require("dungeon/lib/floor")
local added = require("dungeon/lib/added")
local duel = require("dungeon/lib/duel")
local foresight = require("dungeon/lib/foresight")
local planner = require("dungeon/lib/planner")
local rescue = require("dungeon/lib/rescue")
local survey = require("dungeon/lib/survey")
local wager = require("dungeon/lib/wager")

local WIDTHS = { 6 }
-- These three are in points.
local HARM = 300 -- For each cookie's worth that a step puts out of reach.
local PROGRESS = 2.5 -- For the step that leads to the next find: more than an idle run gains over a blocked one.
local WHIM = 0.1
-- After this many steps for each room he starts to tire of a level, and after twice as many he only wants it over.
local PATIENCE = 0.6
local IMPATIENT_PROGRESS = 2
local IMPATIENT_WHIM = 2 -- It grows without limit, as two steady players can undo each other's steps for ever.
-- Harm below this, in cookies, is only the cost of moving at all.
local SLIGHT = 0.01

---How much better or worse off the pair are after a step, in cookies.
---@param floor cavein.Floor
---@param way integer
---@param worth number[]
---@return number
local function outlook_after(floor, way, worth)
  local elgae = floor.exits[floor.elgae][way]
  local run = Floor.run(floor, elgae, floor.tarumod, floor.keys[elgae])
  if run and floor.cookie[run] and floor.left == 1 then
    return math.huge
  end
  local tarumod, walkable = run or floor.tarumod, survey.walkable(floor)
  floor.standing[floor.tarumod], walkable[tarumod] = not run, false
  local prospect = survey.prospect(floor, tarumod, worth) + (run and worth[run] or 0)
  floor.standing[floor.tarumod] = true
  return prospect + survey.freedom(floor, elgae, walkable, worth)
end

---@param floor cavein.Floor
---@param ways integer[]
---@return table<integer, number> harms By way: how far each step falls short of the safest, in cookies.
local function harms_of(floor, ways)
  local worth, outlooks, safest = survey.worth(floor), {}, -math.huge
  for _, way in ipairs(ways) do
    outlooks[way] = outlook_after(floor, way, worth)
    safest = math.max(safest, outlooks[way])
  end
  local harms = {}
  for _, way in ipairs(ways) do
    harms[way] = outlooks[way] == safest and 0 or safest - outlooks[way]
  end
  return harms
end

---@param legal string[]
---@return integer[]
local function ways_among(legal)
  local ways = {}
  for _, move in ipairs(legal) do
    ways[#ways + 1] = Floor.WAY_NUMBERS[move]
  end
  return ways
end

---@param game cavein.Dungeon
---@param floor cavein.Floor
---@param legal string[]
---@param caution number
---@return cavein.Option[]
local function plain_options(game, floor, legal, caution)
  local ways, options = ways_among(legal), {}
  local values, harms = duel.values(floor, ways, game.scoring, game.depth or 1, caution), harms_of(floor, ways)
  for i, way in ipairs(ways) do
    options[i] = { move = Floor.WAYS[way], value = values[way], harm = harms[way] }
  end
  return options
end

local hooks = {}

---@param game cavein.Dungeon
---@param legal string[] Never empty.
---@return string
function hooks.choose_move(game, legal)
  local floor, has_added = Floor.read(game), added.in_play(game)
  local plan = planner.plan(floor, WIDTHS)
  if has_added then
    plan = foresight.plan(game, floor, legal, plan)
  end
  local power = rescue.move(floor, legal, plan)
  if power then
    return power
  end

  local overdue = math.max(0, game.steps / (PATIENCE * floor.size) - 1)
  local impatience = math.min(1, overdue)
  local planned = plan and plan.steps[1].move
  local options = has_added and wager.options(game, floor, legal, planned, 1 - impatience)
    or plain_options(game, floor, legal, 1 - impatience)
  local best, most = options[1] and options[1].move or legal[1], -math.huge
  for _, option in ipairs(options) do
    local value = option.value + (WHIM + IMPATIENT_WHIM * overdue ^ 2) * math.random()
    if option.move == planned then -- The plan has already weighed the harm, and further ahead.
      value = value + PROGRESS + IMPATIENT_PROGRESS * impatience
    else
      value = value - HARM * math.max(0, option.harm - SLIGHT)
    end
    if value > most then
      best, most = option.move, value
    end
  end
  return best
end

return hooks
