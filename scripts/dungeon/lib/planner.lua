-- A beam search, over the keys that have been seen, for steps that find something: a cookie or an unseen room.
local Floor = require("dungeon/lib/floor")
local survey = require("dungeon/lib/survey")

local is_pinch = survey.is_pinch

local planner = {}

-- What a line of play is marked on.
local COOKIE = 8
local SIGHTING = 1
local STRAGGLER = 0.4 -- More for each side of an unseen room that is not unseen, as coming back is costly.
local RUN = 2.5
local STEP = 0.3
local TARUMOD_DISTANCE = 4
local ELGAE_DISTANCE = 1
local HARM = 150 -- For each cookie's worth that is put out of reach.

-- Steps looked at after a find, so as not to walk into a trap for it.
local FOLLOW_THROUGH = 4
local HASTY_FOLLOW_THROUGH = 2
-- Bringing Tarumod this many rooms nearer to a distant cookie counts as a find.
local STRIDE = 4
local LONGEST_PLAN = 30
-- Harm below these is not worth a second search, or a third.
local NEGLIGIBLE = 0.012
local BEARABLE = 0.3
-- Rooms surveyed in one search, which bounds its cost on a level of any size.
local WORK_LIMIT = 50000
-- More than any level has.
local ROOMS = 64 * 64 + 1

---Where Tarumod has run. Lines of play that move him alike share one, and so share its survey.
---@class cavein.Trail
---@field id integer From 0, in each search.
---@field room integer
---@field before cavein.Trail?
---@field cookies integer
---@field gathered number The worth of the rooms entered.
---@field gathered_unseen number The same, without the seen cookies.
---@field arrived boolean? Whether he has reached an errand.
---@field lost number? The worth cut off, once surveyed.

---The rooms that Elgaé has brought into view, latest first.
---@class cavein.Sighting
---@field room integer
---@field before cavein.Sighting?
---@field count integer

---A search makes thousands of lines and trails. With a ninth field, either would take twice the memory.
---@class cavein.Line
---@field before cavein.Line?
---@field elgae integer
---@field trail cavein.Trail
---@field sighted cavein.Sighting?
---@field since integer? Steps since the first find.
---@field earned number
---@field confined number The freedom that Elgaé has lost.
---@field mark number

---@class cavein.Outlook
---@field floor cavein.Floor
---@field worth number[]
---@field walkable boolean[] Along the trail that is being looked at.
---@field walkable_now boolean[]
---@field interest (number|false)[] The marks for seeing each room.
---@field frontier boolean[] The rooms from which there is something to see.
---@field to_frontier table<integer, integer>
---@field to_errand table<integer, integer>
---@field milestone integer The distance from an errand at which Tarumod has got somewhere.
---@field prospect number
---@field freedom number? Elgaé's at the start, once it is wanted.
---@field work integer This and the rest are for one search.
---@field trails integer How many have branched off.
---@field branches cavein.Trail[] By the parent's id and the key.
---@field tried table<integer, true> The positions already kept.

---@class cavein.Step
---@field move string
---@field elgae integer Where he stands before it.
---@field tarumod integer Likewise.
---@field run_to integer Where Tarumod stands after it.

---@class cavein.Plan
---@field steps cavein.Step[]
---@field rehearsal cavein.Step[] Those steps and the follow-through. Only this planner gives it.
---@field harm number In cookies.

---@param floor cavein.Floor
---@param worth number[]
---@param can_explore boolean Whether Elgaé can get to see more.
---@return table<integer, integer> to_errand
---@return number prospect
local function chart_errands(floor, worth, can_explore)
  if can_explore and floor.hidden == floor.left then -- No cookie is in sight, so there are none.
    return table.create(floor.size), (survey.prospect(floor, floor.tarumod, worth))
  end
  local errands, unexplored, prospect = survey.errands(floor, worth)
  if #errands == 0 and not can_explore then
    errands = unexplored -- Tarumod must grope for what Elgaé cannot see.
  end
  return survey.distances(floor, errands, floor.standing), prospect
end

---@param floor cavein.Floor
---@param curious boolean Whether unseen rooms are worth seeing.
---@return cavein.Outlook
function planner.look_over(floor, curious)
  local worth, walkable = survey.worth(floor), survey.walkable(floor)
  local interest, frontier = table.create(floor.size + 1, false), table.create(floor.size, false)
  local exits, unseen, keys, viewpoints = floor.exits, floor.unseen, floor.keys, {}
  for room = 1, curious and floor.size or 0 do
    if unseen[room] then
      local marks = SIGHTING
      for _, beside in next, exits[room] do
        if not unseen[beside] then
          marks = marks + STRAGGLER
          if keys[beside] and walkable[beside] and not frontier[beside] then
            frontier[beside], viewpoints[#viewpoints + 1] = true, beside
          end
        end
      end
      interest[room] = marks
    end
  end
  local to_frontier = survey.distances(floor, viewpoints, walkable)
  local to_errand, prospect = chart_errands(floor, worth, to_frontier[floor.elgae] ~= nil)
  return {
    floor = floor,
    worth = worth,
    walkable = walkable,
    walkable_now = table.clone(walkable),
    interest = interest,
    frontier = frontier,
    to_frontier = to_frontier,
    to_errand = to_errand,
    milestone = math.max(0, (to_errand[floor.tarumod] or 0) - STRIDE),
    prospect = prospect,
    work = 0,
    trails = 0,
    branches = {},
    tried = {},
  }
end

---Knocks down the rooms along a trail, or puts them back.
---@param outlook cavein.Outlook
---@param trail cavein.Trail
---@param restored boolean
local function set_trail(outlook, trail, restored)
  local standing, cookie, walkable = outlook.floor.standing, outlook.floor.cookie, outlook.walkable
  while trail.before do
    walkable[trail.room] = restored and not cookie[trail.room]
    trail = trail.before
    standing[trail.room] = restored
  end
end

---Whether the last run of a trail can have made a doorway or shut one. Most do not, and need no survey.
---@param floor cavein.Floor
---@param trail cavein.Trail
---@return boolean
local function reshapes(floor, trail)
  local exits, standing = floor.exits, floor.standing
  local ways = exits[trail.before.room]
  if is_pinch(ways, standing) or is_pinch(exits[trail.room], standing) then
    return true
  end
  local last_one = ways[6]
  for way = 1, 6 do
    local beside, next_one = ways[way], ways[way % 6 + 1]
    if standing[beside] and standing[last_one] and standing[next_one] and is_pinch(exits[beside], standing) then
      return true
    end
    last_one = beside
  end
  return false
end

---Marks a line down for the harm that its last step does. This is the slow part, so only good lines get it.
---@param outlook cavein.Outlook
---@param line cavein.Line
local function assess(outlook, line)
  local floor, trail, before = outlook.floor, line.trail, line.before
  if trail == before.trail or trail.cookies == floor.left then
    return
  end
  set_trail(outlook, trail, false)
  if not trail.lost then
    trail.lost = trail.before.lost
    if reshapes(floor, trail) then
      trail.lost = outlook.prospect - trail.gathered - survey.prospect(floor, trail.room, outlook.worth)
      outlook.work = outlook.work + floor.size
    end
  end
  if is_pinch(floor.exits[trail.room], outlook.walkable) then
    outlook.freedom = outlook.freedom or survey.freedom(floor, floor.elgae, outlook.walkable_now, outlook.worth)
    local freedom = survey.freedom(floor, line.elgae, outlook.walkable, outlook.worth)
    line.confined = math.max(0, outlook.freedom - freedom - survey.BLINDNESS * trail.gathered_unseen)
    outlook.work = outlook.work + floor.size
  end
  set_trail(outlook, trail, true)
  line.mark = line.mark - HARM * (trail.lost - trail.before.lost + line.confined - before.confined)
end

---The trail with one more run.
---@param outlook cavein.Outlook
---@param trail cavein.Trail
---@param key integer
---@param room integer
---@return cavein.Trail
local function branch(outlook, trail, key, room)
  local slot = trail.id * 6 + key
  local longer = outlook.branches[slot]
  if not longer then
    local cookie, worth = outlook.floor.cookie[room], outlook.worth[room]
    outlook.trails = outlook.trails + 1
    longer = {
      id = outlook.trails,
      room = room,
      before = trail,
      cookies = trail.cookies + (cookie and 1 or 0),
      gathered = trail.gathered + worth,
      gathered_unseen = trail.gathered_unseen + (cookie and 0 or worth),
      arrived = trail.arrived or outlook.to_errand[room] == 0,
    }
    outlook.branches[slot] = longer
  end
  return longer
end

---@param sighted cavein.Sighting?
---@param room integer
---@return boolean
local function has_sighted(sighted, room)
  while sighted and sighted.room ~= room do
    sighted = sighted.before
  end
  return sighted ~= nil
end

---A number that is the same for lines that have come to the same thing.
---@param trail cavein.Trail
---@param sighted cavein.Sighting?
---@param elgae integer
---@return integer
local function position_of(trail, sighted, elgae)
  return (trail.id * ROOMS + (sighted and sighted.count or 0)) * ROOMS + elgae
end

---The line with one more step, which must be a legal one, unless it comes to a position already tried.
---@param outlook cavein.Outlook
---@param line cavein.Line
---@param elgae integer The room that he enters.
---@return cavein.Line?
local function step(outlook, line, elgae)
  local floor, trail, sighted = outlook.floor, line.trail, line.sighted
  local standing, key = floor.standing, floor.keys[elgae]
  local ahead = floor.exits[trail.room][key]
  local earned, found = line.earned - STEP, false
  if standing[ahead] and ahead ~= elgae then
    trail, earned = branch(outlook, trail, key, ahead), earned - RUN
    found = floor.cookie[ahead] or (outlook.to_errand[ahead] or math.huge) <= outlook.milestone
    if floor.cookie[ahead] then
      earned = earned + COOKIE
    elseif floor.unseen[ahead] and floor.odds > 0 and not has_sighted(sighted, ahead) then
      earned = earned + SIGHTING
    end
  end
  if outlook.frontier[elgae] then
    local interest = outlook.interest
    for _, room in next, floor.links[elgae] do
      if interest[room] and standing[room] and not (sighted and has_sighted(sighted, room)) then
        sighted = { room = room, before = sighted, count = sighted and sighted.count + 1 or 1 }
        earned, found = earned + interest[room], true
      end
    end
  end
  if outlook.tried[position_of(trail, sighted, elgae)] then
    return nil
  end
  local mark = earned - HARM * (line.trail.lost + line.confined)
    - TARUMOD_DISTANCE * (trail.arrived and 0 or outlook.to_errand[trail.room] or 0)
    - ELGAE_DISTANCE * (sighted and 0 or outlook.to_frontier[elgae] or 0)
  return {
    before = line,
    elgae = elgae,
    trail = trail,
    sighted = sighted,
    since = line.since and line.since + 1 or found and 0 or nil,
    earned = earned,
    confined = line.confined,
    mark = mark,
  }
end

---Puts a line into a list that is kept best first and no longer than `width`.
---@param lines cavein.Line[]
---@param line cavein.Line
---@param width integer
local function rank(lines, line, width)
  local at = #lines
  while at > 0 and lines[at].mark < line.mark do
    lines[at + 1] = lines[at]
    at = at - 1
  end
  lines[at + 1] = line
  lines[width + 1] = nil
end

local function is_better(a, b)
  return a.mark > b.mark
end

---The best `width` lines that are one step longer than those in the beam.
---@param outlook cavein.Outlook
---@param beam cavein.Line[]
---@param width integer
---@return cavein.Line[]
local function advance(outlook, beam, width)
  local links, keys, walkable = outlook.floor.links, outlook.floor.keys, outlook.walkable
  local longer, kept = table.create(6 * #beam), table.create(width + 1)
  for _, line in ipairs(beam) do
    set_trail(outlook, line.trail, false)
    for _, room in next, links[line.elgae] do
      if keys[room] and walkable[room] then
        longer[#longer + 1] = step(outlook, line, room)
      end
    end
    set_trail(outlook, line.trail, true)
  end
  table.sort(longer, is_better)
  for _, line in ipairs(longer) do
    if kept[width] and kept[width].mark >= line.mark then
      break
    end
    local position = position_of(line.trail, line.sighted, line.elgae)
    if not outlook.tried[position] then
      outlook.tried[position] = true
      assess(outlook, line)
      rank(kept, line, width)
    end
  end
  return kept
end

---@param line cavein.Line
---@return number
local function harm_of(line)
  return (line.trail.lost or 0) + line.confined
end

---@param outlook cavein.Outlook
---@param width integer
---@param follow_through integer
---@return cavein.Line? best
---@return number harm
local function search(outlook, width, follow_through)
  local floor = outlook.floor
  local trail = { id = 0, room = floor.tarumod, cookies = 0, gathered = 0, gathered_unseen = 0, lost = 0 }
  local beam = { { elgae = floor.elgae, trail = trail, earned = 0, confined = 0, mark = 0 } }
  local best, last_resort
  outlook.work, outlook.trails, outlook.branches = 0, 0, table.create(floor.size)
  outlook.tried = { [position_of(trail, nil, floor.elgae)] = true }
  for _ = 1, LONGEST_PLAN do
    beam = advance(outlook, beam, width)
    for _, line in ipairs(beam) do
      if line.trail.cookies == floor.left then
        return line, 0
      elseif line.since and line.since >= follow_through and (not best or line.mark > best.mark) then
        best = line
      elseif line.since and (not last_resort or line.mark > last_resort.mark) then
        last_resort = line
      end
    end
    if #beam == 0 or best and best.mark >= beam[1].mark or outlook.work > WORK_LIMIT then
      break
    end
  end
  if best then
    return best, harm_of(best)
  end
  return last_resort, 1
end

---A plan stops at its first find, because what is found may change everything.
---@param floor cavein.Floor
---@param line cavein.Line
---@param harm number
---@return cavein.Plan
local function plan_of(floor, line, harm)
  local backwards, steps, rehearsal = {}, {}, {}
  while line.before do
    backwards[#backwards + 1], line = line, line.before
  end
  for i = #backwards, 1, -1 do
    local before, after = backwards[i].before, backwards[i]
    local move = Floor.WAYS[table.find(floor.exits[before.elgae], after.elgae)]
    local taken = { move = move, elgae = before.elgae, tarumod = before.trail.room, run_to = after.trail.room }
    rehearsal[#rehearsal + 1] = taken
    if not before.since then
      steps[#steps + 1] = taken
    end
  end
  return { steps = steps, rehearsal = rehearsal, harm = harm }
end

---Tries each width of beam in turn until a plan does little enough harm, or else gives the least harmful.
---@param floor cavein.Floor
---@param widths integer[]
---@param curious boolean? Explore for keys, even though every cookie has been seen.
---@param hasty boolean? Look less far past a find with the first width.
---@return cavein.Plan?
function planner.plan(floor, widths, curious, hasty)
  local outlook = planner.look_over(floor, curious or floor.odds > 0)
  if not outlook.to_errand[floor.tarumod] and not outlook.to_frontier[floor.elgae] then
    return nil
  end
  local best, least = nil, math.huge
  for attempt, width in ipairs(widths) do
    local line, harm = search(outlook, width, hasty and attempt == 1 and HASTY_FOLLOW_THROUGH or FOLLOW_THROUGH)
    if line and harm < least then
      best, least = line, harm
    end
    if least < (attempt == 1 and NEGLIGIBLE or BEARABLE) then
      break
    end
  end
  return best and plan_of(floor, best, least)
end

return planner
