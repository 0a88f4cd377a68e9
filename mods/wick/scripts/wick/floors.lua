-- Dealing a floor, and distances on it.
local grid = require("lib/grid")

local floors = {}

---@alias WickMap table<cavein.Cell, string> Palette ids.
---@alias WickSteps table<cavein.Cell, integer>

local WAYS = grid.SQUARE_DIRECTIONS
local DETOUR = 6
local SYMBOLS = { floor = ".", wall = "#", start = "@", stairs = ">", stub = "i", penny = "$", roost = "m" }

---By the floor's size, then the cell: a bot keeps this module through all three floors.
---@type table<integer, table<cavein.Cell, cavein.Cell[]>>
local known_neighbours = {}

---@param cell cavein.Cell
---@param level cavein.grid.Board
---@return cavein.Cell[]
local function neighbours(cell, level)
  local size = level.columns * 100 + level.rows
  local known = known_neighbours[size] or {}
  if not known[cell] then
    local cells = {} ---@type cavein.Cell[]
    for _, way in ipairs(WAYS) do
      cells[#cells + 1] = grid.step(level, cell, way)
    end
    known[cell], known_neighbours[size] = cells, known
  end
  return known[cell]
end

---The steps to each cell within `reach` of `from`. A wall is reached, but not passed.
---@param map WickMap
---@param from cavein.Cell
---@param level cavein.grid.Board
---@param reach integer?
---@return WickSteps
function floors.spread(map, from, level, reach)
  ---@type WickSteps, cavein.Cell[]
  local steps, queue = { [from] = 0 }, { from }
  for _, cell in ipairs(queue) do
    if map[cell] ~= "wall" and steps[cell] ~= reach then
      for _, to in ipairs(neighbours(cell, level)) do
        if not steps[to] then
          steps[to], queue[#queue + 1] = steps[cell] + 1, to
        end
      end
    end
  end
  return steps
end

---The distance as a moth flies.
---@param a cavein.Cell
---@param b cavein.Cell
---@return integer
function floors.apart(a, b)
  local ax, ay = grid.parse(a)
  local bx, by = grid.parse(b)
  return math.abs(ax - bx) + math.abs(ay - by)
end

---@param level cavein.Level
---@return { wax: integer, stubs: integer, pennies: integer, moths: integer }
function floors.figures(level)
  return level.values
end

---A pillar at every second cell of every second row, most with a wall running off it.
---@param level cavein.Level
---@return WickMap
local function masonry(level)
  local map = {} ---@type WickMap
  for row = 2, level.rows - 1, 2 do
    for column = 2, level.columns - 1, 2 do
      local pillar = grid.name(column, row)
      map[pillar] = "wall"
      if math.random() < 0.65 then
        map[neighbours(pillar, level)[math.random(4)]] = "wall"
      end
    end
  end
  return map
end

---A map with the start and the stairs in opposite corners, or nil if it is too winding to be fair in the dark.
---@param level cavein.Level
---@return string?
function floors.lay_out(level)
  local map, last = masonry(level), #level.names
  local corner = ({ 1, level.columns, last + 1 - level.columns, last })[math.random(4)]
  local start = level.names[corner]
  map[start], map[level.names[last + 1 - corner]] = "start", "stairs"

  local steps = floors.spread(map, start, level)
  local free = {} ---@type cavein.Cell[]
  for _, cell in ipairs(level.names) do
    if map[cell] ~= "wall" and (steps[cell] or math.huge) > floors.apart(cell, start) + DETOUR then
      return nil
    elseif not map[cell] and floors.apart(cell, start) > 3 then
      free[#free + 1] = cell
    end
  end

  ---@param kind string
  ---@param count integer
  local function strew(kind, count)
    for _ = 1, math.min(count, #free) do
      map[table.remove(free, math.random(#free))] = kind
    end
  end
  local figures = floors.figures(level)
  strew("stub", figures.stubs)
  strew("penny", figures.pennies)
  strew("roost", figures.moths)

  local text = ""
  for index, cell in ipairs(level.names) do
    text = text .. SYMBOLS[map[cell] or "floor"] .. (index % level.columns == 0 and "\n" or "")
  end
  return text
end

return floors
