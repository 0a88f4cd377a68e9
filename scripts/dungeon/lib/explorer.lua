-- The planner's beam search, done with `game:after`: slower, but right about added rooms and powers.
local Floor = require("dungeon/lib/floor")
local added = require("dungeon/lib/added")
local planner = require("dungeon/lib/planner")
local survey = require("dungeon/lib/survey")

local explorer = {}

-- What a line of play is marked on, on the planner's scale.
local COOKIE = 8
local RUN = 2.5
local STEP = 0.3
local POINT = 0.2
local POWER = 6
local TARUMOD_DISTANCE = 4
local ELGAE_DISTANCE = 1
local OUTLOOK = 150
-- Coming back can be worth it, as a room may have changed meanwhile.
local RETURN = 3
local MOST_RETURNS = 2

local WIDTH = 6
local FOLLOW_THROUGH = 3
local LONGEST_PLAN = 24
-- Bringing this much of a cookie within reach counts as a find.
local OPENING = 0.1
-- Uses of a power that are tried as the first move, and after each later step of the best line.
local FIRST_POWERS = 24
local LATER_POWERS = 3

---@class cavein.Venture
---@field future cavein.Future
---@field before cavein.Venture?
---@field trace string Tarumod's rooms and the powers used, which tell one position from another.
---@field sighted table<integer, true>
---@field sightings integer
---@field since integer? Moves since the first find.
---@field arrived boolean? Whether Tarumod has reached an errand.
---@field earned number
---@field mark number

---@class cavein.Expedition
---@field present cavein.Future
---@field outlook cavein.Outlook
---@field special table<integer, true>
---@field kept table<string, integer> How often each position has been in the beam.

---With nothing else in reach, the pair make for the added rooms, in case one of them leads somewhere.
---@param present cavein.Future
---@return cavein.Expedition
local function set_out(present)
  local floor = present.floor
  local outlook = planner.look_over(floor, true)
  local special = {} ---@type table<integer, true>
  local leads = {} ---@type integer[]
  for name in pairs(present.game.special) do
    special[floor.numbers[name]], leads[#leads + 1] = true, floor.numbers[name]
  end
  if not outlook.to_errand[floor.tarumod] and not outlook.to_frontier[floor.elgae] then
    outlook.to_errand, outlook.milestone = survey.distances(floor, leads, floor.standing), -1
  elseif floor.odds == 0 and outlook.to_errand[floor.tarumod] then
    outlook.to_frontier = {} -- Every cookie has been seen, so exploring is only a last resort.
  end
  return { present = present, outlook = outlook, special = special, kept = {} }
end

---Marks a venture up for the rooms that Elgaé now sees.
---@param trip cavein.Expedition
---@param venture cavein.Venture
---@return nil
local function look_around(trip, venture)
  local floor = venture.future.floor
  for _, room in ipairs(floor.exits[venture.future.elgae]) do
    local interest = trip.outlook.interest[room]
    if interest and floor.standing[room] and not venture.sighted[room] then
      venture.sighted = table.clone(venture.sighted)
      venture.sighted[room], venture.sightings = true, venture.sightings + 1
      venture.earned, venture.since = venture.earned + (floor.odds > 0 and interest or 0), venture.since or 0
    end
  end
end

---@param venture cavein.Venture
---@return string
local function position_of(venture)
  return venture.trace .. ":" .. venture.future.elgae .. ":" .. venture.sightings
end

---@param trip cavein.Expedition
---@param venture cavein.Venture
---@return number
local function mark_of(trip, venture)
  local future, to_errand = venture.future, trip.outlook.to_errand
  local distance = venture.arrived and 0 or to_errand[future.tarumod] or to_errand[trip.present.tarumod] or 0
  return venture.earned + COOKIE * future.found + POINT * future.points
    + OUTLOOK * (future.outlook - trip.present.outlook)
    - TARUMOD_DISTANCE * distance
    - ELGAE_DISTANCE * (venture.sightings == 0 and trip.outlook.to_frontier[future.elgae] or 0)
    - RETURN * (trip.kept[position_of(venture)] or 0)
end

---@param trip cavein.Expedition
---@param before cavein.Venture
---@param move string
---@return cavein.Venture?
local function extend(trip, before, move)
  local future = not trip.present.allowance:is_spent() and before.future:after(move)
  if not future then
    return nil
  end
  local venture = table.clone(before)
  venture.future, venture.before, venture.since = future, before, before.since and before.since + 1
  venture.earned = before.earned - STEP
  if not Floor.WAY_NUMBERS[move] then
    venture.trace, venture.earned = venture.trace .. " " .. move, venture.earned - POWER
    future:survey() -- Nothing else would show what it has done.
  end
  if future.tarumod ~= before.future.tarumod then
    local distance = trip.outlook.to_errand[future.tarumod] or math.huge
    venture.trace, venture.earned = venture.trace .. " " .. future.tarumod, venture.earned - RUN
    venture.arrived = venture.arrived or distance == 0
    venture.since = venture.since or distance <= trip.outlook.milestone and 0 or nil
  end
  venture.since = venture.since or future.found > 0 and 0 or nil
  look_around(trip, venture)
  venture.mark = mark_of(trip, venture)
  return venture
end

---Steps into rooms that have been seen, and some uses of the added powers.
---@param future cavein.Future
---@param powers integer
---@return string[]
local function moves_from(future, powers)
  local floor = future.floor
  local moves = powers > 0 and added.powers(future.game, future.game.legal, powers) or {}
  future.allowance:spend(0, powers > 0 and 1 or 0)
  for way, room in ipairs(floor.exits[future.elgae]) do
    if floor.standing[room] and not floor.unseen[room] then
      moves[#moves + 1] = Floor.WAYS[way]
    end
  end
  return moves
end

---Surveys a venture, unless it was a plain step that left Tarumod where he was.
---@param trip cavein.Expedition
---@param venture cavein.Venture
---@return nil
local function assess(trip, venture)
  local future, before = venture.future, venture.before.future
  local way = Floor.WAY_NUMBERS[future.move] ---@type integer?
  local is_special = way and (trip.special[before.elgae] or trip.special[before.floor.exits[before.elgae][way]])
  if is_special or way and future.tarumod ~= before.tarumod then
    future:survey()
  end
  venture.since = venture.since or future.outlook - trip.present.outlook >= OPENING and 0 or nil
  venture.mark = mark_of(trip, venture)
end

---@param a cavein.Venture
---@param b cavein.Venture
---@return boolean
local function is_better(a, b)
  return a.mark > b.mark
end

---@param trip cavein.Expedition
---@param beam cavein.Venture[]
---@return cavein.Venture[] beam The best that are one move longer, best first.
local function advance(trip, beam)
  local longer = {} ---@type cavein.Venture[]
  local kept = {} ---@type cavein.Venture[]
  for place, venture in ipairs(beam) do
    local powers = not venture.before and FIRST_POWERS or place == 1 and LATER_POWERS or 0
    for _, move in ipairs(moves_from(venture.future, powers)) do
      longer[#longer + 1] = extend(trip, venture, move)
    end
  end
  table.sort(longer, is_better)
  local here = {} ---@type table<string, true>
  for _, venture in ipairs(longer) do
    if kept[WIDTH] and kept[WIDTH].mark >= venture.mark or trip.present.allowance:is_spent() then
      break
    end
    local position = position_of(venture)
    local times = trip.kept[position] or 0
    if times <= MOST_RETURNS and not here[position] then
      assess(trip, venture)
      trip.kept[position], here[position], kept[#kept + 1] = times + 1, true, venture
      table.sort(kept, is_better)
      kept[WIDTH + 1] = nil
    end
  end
  return kept
end

---A plan stops at its first find, because what is found may change everything.
---@param venture cavein.Venture
---@param harm number
---@return cavein.Plan
local function plan_of(venture, harm)
  local steps = {} ---@type cavein.Step[]
  while venture.before do
    local before = venture.before ---@type cavein.Venture
    if not before.since then
      table.insert(steps, 1, venture.future:step())
    end
    venture = before
  end
  return { steps = steps, harm = harm }
end

---@param present cavein.Future
---@return cavein.Plan?
function explorer.plan(present)
  local trip = set_out(present)
  ---@type cavein.Venture[]
  local beam = { { future = present, trace = "", sighted = {}, sightings = 0, earned = 0, mark = 0 } }
  trip.kept[position_of(beam[1])] = 1
  local best, last_resort ---@type cavein.Venture?, cavein.Venture?
  for _ = 1, LONGEST_PLAN do
    beam = advance(trip, beam)
    for _, venture in ipairs(beam) do
      if venture.future:is_cleared() then
        return plan_of(venture, 0)
      elseif venture.since and venture.since >= FOLLOW_THROUGH and (not best or venture.mark > best.mark) then
        best = venture
      elseif venture.since and (not last_resort or venture.mark > last_resort.mark) then
        last_resort = venture
      end
    end
    if #beam == 0 or best and best.mark >= beam[1].mark or present.allowance:is_spent() then
      break
    end
  end
  if best then
    return plan_of(best, math.max(0, present.outlook - best.future.outlook))
  end
  return last_resort and plan_of(last_resort, 1)
end

return explorer
