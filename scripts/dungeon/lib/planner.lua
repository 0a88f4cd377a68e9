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
-- Bringing Tarumod this many rooms nearer to a distant cookie counts as a find.
local STRIDE = 4
local LONGEST_PLAN = 30
-- Harm below this is not worth a wider search.
local NEGLIGIBLE = 0.012
-- Rooms surveyed in one search, which bounds its cost on a level of any size.
local WORK_LIMIT = 50000

---Where Tarumod has run. Lines of play that move him alike share one, and so share its survey.
---@class cavein.Trail
---@field room integer
---@field before cavein.Trail?
---@field branches cavein.Trail[] By key.
---@field tried table<integer, true> The lines already kept with this trail.
---@field cookies integer
---@field gathered number The worth of the rooms entered.
---@field gathered_unseen number The same, without the seen cookies.
---@field arrived boolean? Whether he has reached an errand.
---@field lost number? The worth cut off, once surveyed.

---@class cavein.Line
---@field before cavein.Line?
---@field way integer?
---@field elgae integer
---@field trail cavein.Trail
---@field sighted { room: integer, before: table? }? The rooms that Elgaé has brought into view.
---@field sightings integer
---@field since integer? Steps since the first find.
---@field earned number
---@field confined number The freedom that Elgaé has lost.
---@field mark number

---@class cavein.Outlook
---@field floor cavein.Floor
---@field worth number[]
---@field walkable boolean[]
---@field interest (number|false)[] The marks for seeing each room.
---@field frontier boolean[] The rooms from which there is something to see.
---@field to_frontier table<integer, integer>
---@field to_errand table<integer, integer>
---@field milestone integer The distance from an errand at which Tarumod has got somewhere.
---@field prospect number
---@field freedom number
---@field work integer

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
---@param curious boolean Whether unseen rooms are worth seeing.
---@return cavein.Outlook
function planner.look_over(floor, curious)
  local worth, walkable = survey.worth(floor), survey.walkable(floor)
  local interest, frontier, viewpoints = {}, {}, {}
  local unseen, keys = floor.unseen, floor.keys
  for room = 1, floor.size do
    interest[room], frontier[room] = false, false
  end
  for room = 1, curious and floor.size or 0 do
    if unseen[room] then
      local marks, ways = SIGHTING, floor.exits[room]
      for way = 1, 6 do
        local beside = ways[way]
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
  local errands, unexplored, prospect = survey.errands(floor, worth)
  if #errands == 0 and not to_frontier[floor.elgae] then
    errands = unexplored -- Tarumod must grope for what Elgaé cannot see.
  end
  local to_errand = survey.distances(floor, errands, floor.standing)
  return {
    floor = floor,
    worth = worth,
    walkable = walkable,
    interest = interest,
    frontier = frontier,
    to_frontier = to_frontier,
    to_errand = to_errand,
    milestone = math.max(0, (to_errand[floor.tarumod] or 0) - STRIDE),
    prospect = prospect,
    freedom = survey.freedom(floor, floor.elgae, walkable, worth),
    work = 0,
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
  for way = 1, 6 do
    local flanked = standing[ways[way]] and standing[ways[way % 6 + 1]] and standing[ways[(way - 2) % 6 + 1]]
    if flanked and is_pinch(exits[ways[way]], standing) then
      return true
    end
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
    local freedom = survey.freedom(floor, line.elgae, outlook.walkable, outlook.worth)
    line.confined = math.max(0, outlook.freedom - freedom - survey.BLINDNESS * trail.gathered_unseen)
    outlook.work = outlook.work + floor.size
  end
  set_trail(outlook, trail, true)
  line.mark = line.mark - HARM * (trail.lost - trail.before.lost + line.confined - before.confined)
end

---@param outlook cavein.Outlook
---@param trail cavein.Trail
---@param key integer
---@param room integer
---@return cavein.Trail
local function branch(outlook, trail, key, room)
  local cookie, worth = outlook.floor.cookie[room], outlook.worth[room]
  trail.branches[key] = {
    room = room,
    before = trail,
    branches = {},
    tried = {},
    cookies = trail.cookies + (cookie and 1 or 0),
    gathered = trail.gathered + worth,
    gathered_unseen = trail.gathered_unseen + (cookie and 0 or worth),
    arrived = trail.arrived or outlook.to_errand[room] == 0,
  }
  return trail.branches[key]
end

---@param sighted table?
---@param room integer
---@return boolean
local function has_sighted(sighted, room)
  while sighted and sighted.room ~= room do
    sighted = sighted.before
  end
  return sighted ~= nil
end

---The line with one more step, which must be a legal one, unless it comes to a position already tried.
---@param outlook cavein.Outlook
---@param line cavein.Line
---@param way integer
---@return cavein.Line?
local function step(outlook, line, way)
  local floor, trail = outlook.floor, line.trail
  local elgae = floor.exits[line.elgae][way]
  local key = floor.keys[elgae]
  local ahead = floor.exits[trail.room][key]
  local earned, sighted, sightings, found = line.earned - STEP, line.sighted, line.sightings, false
  if floor.standing[ahead] and ahead ~= elgae then
    trail, earned = trail.branches[key] or branch(outlook, trail, key, ahead), earned - RUN
    found = floor.cookie[ahead] or (outlook.to_errand[ahead] or math.huge) <= outlook.milestone
    if floor.cookie[ahead] then
      earned = earned + COOKIE
    elseif floor.odds > 0 and floor.unseen[ahead] and not has_sighted(sighted, ahead) then
      earned = earned + SIGHTING
    end
  end
  if outlook.frontier[elgae] then
    local ways, interest = floor.exits[elgae], outlook.interest
    for side = 1, 6 do
      local room = ways[side]
      if interest[room] and floor.standing[room] and not has_sighted(sighted, room) then
        sighted, sightings = { room = room, before = sighted }, sightings + 1
        earned, found = earned + interest[room], true
      end
    end
  end
  if trail.tried[sightings * floor.size + elgae] then
    return nil
  end
  local mark = earned - HARM * (line.trail.lost + line.confined)
    - TARUMOD_DISTANCE * (trail.arrived and 0 or outlook.to_errand[trail.room] or 0)
    - ELGAE_DISTANCE * (sighted and 0 or outlook.to_frontier[elgae] or 0)
  return {
    before = line,
    way = way,
    elgae = elgae,
    trail = trail,
    sighted = sighted,
    sightings = sightings,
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
  local floor, longer, kept = outlook.floor, {}, {}
  for _, line in ipairs(beam) do
    local ways = floor.exits[line.elgae]
    set_trail(outlook, line.trail, false)
    for way = 1, 6 do
      if floor.keys[ways[way]] and outlook.walkable[ways[way]] then
        longer[#longer + 1] = step(outlook, line, way)
      end
    end
    set_trail(outlook, line.trail, true)
  end
  table.sort(longer, is_better)
  for _, line in ipairs(longer) do
    if kept[width] and kept[width].mark >= line.mark then
      break
    end
    local position = line.sightings * floor.size + line.elgae
    if not line.trail.tried[position] then
      line.trail.tried[position] = true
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
---@return cavein.Line? best
---@return number harm
local function search(outlook, width)
  local floor = outlook.floor
  local trail = {
    room = floor.tarumod,
    branches = {},
    tried = { [floor.elgae] = true },
    cookies = 0,
    gathered = 0,
    gathered_unseen = 0,
    lost = 0,
  }
  local beam = { { elgae = floor.elgae, trail = trail, sightings = 0, earned = 0, confined = 0, mark = 0 } }
  local best, last_resort
  outlook.work = 0
  for _ = 1, LONGEST_PLAN do
    beam = advance(outlook, beam, width)
    for _, line in ipairs(beam) do
      if line.trail.cookies == floor.left then
        return line, 0
      elseif line.since and line.since >= FOLLOW_THROUGH and (not best or line.mark > best.mark) then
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
---@param line cavein.Line
---@param harm number
---@return cavein.Plan
local function plan_of(line, harm)
  local steps, rehearsal = {}, {}
  while line.before do
    local before, move = line.before, Floor.WAYS[line.way]
    local taken = { move = move, elgae = before.elgae, tarumod = before.trail.room, run_to = line.trail.room }
    table.insert(rehearsal, 1, taken)
    if not before.since then
      table.insert(steps, 1, taken)
    end
    line = before
  end
  return { steps = steps, rehearsal = rehearsal, harm = harm }
end

---Tries each width of beam in turn until one gives a harmless plan, or else gives the least harmful.
---@param floor cavein.Floor
---@param widths integer[]
---@param curious boolean? Explore for keys, even though every cookie has been seen.
---@return cavein.Plan?
function planner.plan(floor, widths, curious)
  local outlook = planner.look_over(floor, curious or floor.odds > 0)
  if not outlook.to_errand[floor.tarumod] and not outlook.to_frontier[floor.elgae] then
    return nil
  end
  local best, least = nil, math.huge
  for _, width in ipairs(widths) do
    local line, harm = search(outlook, width)
    if line and harm < least then
      best, least = line, harm
    end
    if least < NEGLIGIBLE then
      break
    end
  end
  return best and plan_of(best, least)
end

return planner
