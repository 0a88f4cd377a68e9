-- Questions about the shape of what still stands: who can get where, and what a collapse would cut off.
-- The innermost loops use `next`, which Luau runs without the call that `ipairs` costs.
local survey = {}

-- What a bare room is worth beside a cookie: space to turn round in.
local ELBOW_ROOM = 0.001
-- With fewer rooms than this to walk in, Elgaé starts to lack keys.
local ROOMY = 30
-- A cookie that Elgaé can never see is only partly lost, as Tarumod may still stumble on it.
survey.BLINDNESS = 0.4

---How many cookies each room can be expected to hold, and a little more for standing at all.
---@param floor cavein.Floor
---@return number[]
function survey.worth(floor)
  local worth, cookie, unseen = table.create(floor.size, ELBOW_ROOM), floor.cookie, floor.unseen
  local unseen_worth = ELBOW_ROOM + floor.odds
  for room = 1, floor.size do
    if cookie[room] then
      worth[room] = ELBOW_ROOM + 1
    elseif unseen[room] then
      worth[room] = unseen_worth
    end
  end
  return worth
end

---Whether a room's open neighbours form more than one arc, so that losing it could cut the level in two.
---@param exits integer[]
---@param open boolean[]
---@return boolean
function survey.is_pinch(exits, open)
  local a, b, c = open[exits[1]], open[exits[2]], open[exits[3]]
  local d, e, f = open[exits[4]], open[exits[5]], open[exits[6]]
  return (a and not b and 1 or 0) + (b and not c and 1 or 0) + (c and not d and 1 or 0)
    + (d and not e and 1 or 0) + (e and not f and 1 or 0) + (f and not a and 1 or 0) > 1
end

---Steps from the nearest of `sources`, through `open` rooms. A room out of reach has no entry.
---@param floor cavein.Floor
---@param sources integer[]
---@param open boolean[]
---@return table<integer, integer>
function survey.distances(floor, sources, open)
  local links, distances, unmet = floor.links, table.create(floor.size), table.clone(open)
  local queue, last = table.create(floor.size), #sources
  for i, room in ipairs(sources) do
    queue[i], distances[room], unmet[room] = room, 0, false
  end
  for _, room in ipairs(queue) do
    local distance = distances[room] + 1
    for _, beside in next, links[room] do
      if unmet[beside] then
        last = last + 1
        queue[last], distances[beside], unmet[beside] = beside, distance, false
      end
    end
  end
  return distances
end

---The rooms that Elgaé may hope to enter. Tarumod's and the cookies' will be ruins before they are free.
---@param floor cavein.Floor
---@return boolean[]
function survey.walkable(floor)
  local walkable = table.clone(floor.standing)
  local room = table.find(floor.cookie, true)
  while room do
    walkable[room] = false
    room = table.find(floor.cookie, true, room + 1)
  end
  walkable[floor.tarumod] = false
  return walkable
end

---How well off Elgaé is in a room, in cookies: for what he could yet see, less for being walled in.
---@param floor cavein.Floor
---@param elgae integer
---@param walkable boolean[]
---@param worth number[]
---@return number freedom
---@return integer[] rooms Where he can walk.
function survey.freedom(floor, elgae, walkable, worth)
  local links, rooms, unmet = floor.links, table.create(floor.size), table.clone(walkable)
  local count, sight = 1, 0
  rooms[1], unmet[elgae] = elgae, false
  for _, room in ipairs(rooms) do
    sight = sight + worth[room]
    for _, beside in next, links[room] do
      if unmet[beside] then
        count = count + 1
        rooms[count], unmet[beside] = beside, false
      end
    end
  end
  return survey.BLINDNESS * sight - math.max(0, 1 - count / ROOMY) ^ 2, rooms
end

---@class cavein.Chambers
---@field rooms integer[] Those in reach, each after its parent.
---@field parent integer[]
---@field onward table<integer, integer|false> By a chamber's first room: the first room of the best one after it.

---The most worth that Tarumod could still gather. He can never go back through a doorway (a room that
---alone joins two chambers), so of several dead ends only the best counts. This is Tarjan's search for blocks.
---@param floor cavein.Floor
---@param tarumod integer
---@param worth number[]
---@param chambers cavein.Chambers? Filled in, if given.
---@return number prospect
---@return integer|false first The first room of the chamber to begin with.
function survey.prospect(floor, tarumod, worth, chambers)
  local links = floor.links
  ---@param depths (boolean|integer)[] How deep the search was when it met each room. Until then, whether it stands.
  local function visit(room, depth, depths)
    depths[room] = depth
    local earliest, here, beyond, best = depth, worth[room], 0, false
    for _, beside in next, links[room] do
      local met = depths[beside]
      if met then
        if met == true then
          if chambers then
            chambers.rooms[#chambers.rooms + 1], chambers.parent[beside] = beside, room
          end
          local its_earliest, its_here, its_beyond, its_best = visit(beside, depth + 1, depths)
          if its_earliest < depth then
            here = here + its_here
            if its_earliest < earliest then
              earliest = its_earliest
            end
          else
            if chambers then
              chambers.onward[beside] = its_best
            end
            its_beyond, its_best = its_here + its_beyond, beside
          end
          if its_beyond > beyond then
            beyond, best = its_beyond, its_best
          end
        elseif met < earliest then
          earliest = met
        end
      end
    end
    return earliest, here, beyond, best
  end
  local _, _, prospect, first = visit(tarumod, 1, table.clone(floor.standing))
  return prospect, first
end

---What Tarumod should see to before he passes another doorway, which leaves dead ends for last.
---@param floor cavein.Floor
---@param worth number[]
---@return integer[] cookies
---@return integer[] unseen Empty once every cookie has been seen.
---@return number prospect
function survey.errands(floor, worth)
  local rooms, parent, onward = table.create(floor.size), table.create(floor.size), table.create(floor.size)
  local chambers, chamber_of = { rooms = rooms, parent = parent, onward = onward }, table.create(floor.size)
  local prospect, chamber = survey.prospect(floor, floor.tarumod, worth, chambers)
  local wanted = table.create(#rooms)
  for _, room in ipairs(rooms) do
    chamber_of[room] = onward[room] ~= nil and room or chamber_of[parent[room]]
    if worth[room] > ELBOW_ROOM then
      wanted[#wanted + 1] = room
    end
  end
  local cookies, unseen = {}, {}
  while chamber and #cookies + #unseen == 0 do
    for _, room in ipairs(wanted) do
      if chamber_of[room] == chamber then
        local list = floor.cookie[room] and cookies or unseen
        list[#list + 1] = room
      end
    end
    chamber = onward[chamber]
  end
  return cookies, unseen, prospect
end

return survey
