-- Grows each level as a cave. math.random is seeded by the game, so a seed always gives the same caves.
local grid = require("lib/grid")

-- The share of the level's rectangle that is dug out.
local OPEN = 0.6
-- How often the digger carries on from where he is. High makes tunnels; low makes one round chamber.
local WINDING = 0.9

---@generic T
---@param list T[]
---@return T
local function pick(list)
  return list[math.random(#list)]
end

---A drunkard's walk from the middle, so every room is joined to the rest.
---@param level cavein.LevelFigures
---@param size integer No more than columns times rows.
---@return string[] rooms
local function dig(level, size)
  local here = grid.name(math.ceil(level.columns / 2), math.ceil(level.rows / 2))
  local rooms, dug = { here }, { [here] = true }
  while #rooms < size do
    local beside = grid.hex_step(level, here, pick(grid.HEX_DIRECTIONS))
    if beside and not dug[beside] then
      dug[beside] = true
      rooms[#rooms + 1] = beside
    end
    -- Turning back at the edge keeps the cave from taking the rectangle's shape.
    here = beside and math.random() < WINDING and beside or pick(rooms)
  end
  return rooms
end

---@param rooms string[]
---@return string room One at random, which leaves the list.
local function take(rooms)
  return table.remove(rooms, math.random(#rooms))
end

---@param level cavein.LevelFigures
---@param tokens table<string, string> By room. Any other is solid rock.
---@return string
local function draw(level, tokens)
  local lines = {}
  for row = 1, level.rows do
    local line = {}
    for column = 1, level.columns do
      line[column] = tokens[grid.name(column, row)] or "."
    end
    lines[row] = table.concat(line, " ")
  end
  return table.concat(lines, "\n")
end

local hooks = {}

---@param level cavein.LevelFigures
---@return { map: string, elgae: string, tarumod: string }?
function hooks.lay_out(level)
  local size = math.ceil(level.columns * level.rows * OPEN)
  local beams = math.floor(size * level.beams + 0.5)
  if size < level.cookies + beams + 2 then
    return nil -- Too crowded for a cave, so the game deals this level in its usual way.
  end

  local rooms, tokens = dig(level, size), {}
  for _ = 1, level.cookies do
    tokens[take(rooms)] = "*"
  end
  for _ = 1, beams do
    tokens[take(rooms)] = "#"
  end
  for _, room in ipairs(rooms) do
    tokens[room] = "?"
  end
  return { map = draw(level, tokens), elgae = take(rooms), tarumod = take(rooms) }
end

return hooks
