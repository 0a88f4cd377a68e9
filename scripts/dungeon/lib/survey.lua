-- Questions about the shape of what still stands: who can get where, and what a collapse would cut off.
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
  local worth, cookie, unseen = {}, floor.cookie, floor.unseen
  for room = 1, floor.size do
    worth[room] = ELBOW_ROOM + (cookie[room] and 1 or unseen[room] and floor.odds or 0)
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
---@param sources integer[] Used up as the queue.
---@param open boolean[]
---@return table<integer, integer>
function survey.distances(floor, sources, open)
  local distances, exits, last = {}, floor.exits, #sources
  for i = 1, last do
    distances[sources[i]] = 0
  end
  local at = 1
  while at <= last do
    local room = sources[at]
    local ways, distance = exits[room], distances[room] + 1
    for way = 1, 6 do
      local beside = ways[way]
      if open[beside] and not distances[beside] then
        last = last + 1
        distances[beside], sources[last] = distance, beside
      end
    end
    at = at + 1
  end
  return distances
end

---The rooms that Elgaé may hope to enter. Tarumod's and the cookies' will be ruins before they are free.
---@param floor cavein.Floor
---@return boolean[]
function survey.walkable(floor)
  local walkable, standing, cookie = {}, floor.standing, floor.cookie
  for room = 1, floor.size + 1 do
    walkable[room] = standing[room] and not cookie[room]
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
  local rooms, sight = { elgae }, 0
  survey.distances(floor, rooms, walkable)
  for i = 1, #rooms do
    sight = sight + worth[rooms[i]]
  end
  return survey.BLINDNESS * sight - math.max(0, 1 - #rooms / ROOMY) ^ 2, rooms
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
  local exits, standing, order, count = floor.exits, floor.standing, {}, 0
  local function visit(room)
    count = count + 1
    order[room] = count
    local own, earliest, here, beyond, best = count, count, worth[room], 0, false
    local ways = exits[room]
    for way = 1, 6 do
      local beside = ways[way]
      if standing[beside] then
        local met = order[beside]
        if not met then
          if chambers then
            chambers.rooms[count], chambers.parent[beside] = beside, room
          end
          local its_here, its_beyond, its_best
          met, its_here, its_beyond, its_best = visit(beside)
          if met < own then
            here = here + its_here
          else
            if chambers then
              chambers.onward[beside] = its_best
            end
            its_beyond, its_best = its_here + its_beyond, beside
          end
          if its_beyond > beyond then
            beyond, best = its_beyond, its_best
          end
        end
        if met < earliest then
          earliest = met
        end
      end
    end
    return earliest, here, beyond, best
  end
  local _, _, prospect, first = visit(tarumod)
  return prospect, first
end

---What Tarumod should see to before he passes another doorway, which leaves dead ends for last.
---@param floor cavein.Floor
---@param worth number[]
---@return integer[] cookies
---@return integer[] unseen Empty once every cookie has been seen.
---@return number prospect
function survey.errands(floor, worth)
  local chambers, chamber_of = { rooms = {}, parent = {}, onward = {} }, {}
  local prospect, chamber = survey.prospect(floor, floor.tarumod, worth, chambers)
  local wanted = {}
  for _, room in ipairs(chambers.rooms) do
    chamber_of[room] = chambers.onward[room] ~= nil and room or chamber_of[chambers.parent[room]]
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
    chamber = chambers.onward[chamber]
  end
  return cookies, unseen, prospect
end

return survey
