-- What holds the garden up.
local grid = require("lib/grid")

local garden = {}

---@alias WindfallGround table<cavein.Cell, true> The cells that have not fallen.
---@alias WindfallExit { direction: cavein.Direction, to: cavein.Cell }

local ANCHORS = { stump = true, balloon = true }
local LASTING = { stump = true, paving = true }

---@type table<cavein.Cell, WindfallExit[]>
local known_exits = {}

---A cell's neighbours. The solver asks for them constantly, and a level's map never changes.
---@param cell cavein.Cell
---@param level cavein.Level
---@return WindfallExit[]
function garden.exits(cell, level)
  if not known_exits[cell] then
    local exits = {}
    for _, direction in ipairs(grid.HEX_DIRECTIONS) do
      local to = grid.hex_step(level, cell, direction)
      if to and level.cells[to] ~= "sky" then
        exits[#exits + 1] = { direction = direction, to = to }
      end
    end
    known_exits[cell] = exits
  end
  return known_exits[cell]
end

---The ground that is still joined to an anchor once the mole has stepped off `left`.
---@param ground WindfallGround
---@param left cavein.Cell
---@param level cavein.Level
---@return WindfallGround
function garden.held(ground, left, level)
  local cut = not LASTING[level.cells[left]] and left
  local held, waiting = {}, {}
  for cell in pairs(ground) do
    if ANCHORS[level.cells[cell]] and cell ~= cut then
      held[cell], waiting[#waiting + 1] = true, cell
    end
  end
  while #waiting > 0 do
    for _, exit in ipairs(garden.exits(table.remove(waiting), level)) do
      local cell = exit.to
      if ground[cell] and not held[cell] and cell ~= cut then
        held[cell], waiting[#waiting + 1] = true, cell
      end
    end
  end
  return held
end

---How many cells of one palette kind are in `ground`.
---@param ground WindfallGround
---@param kind string
---@param level cavein.Level
---@return integer
function garden.count(ground, kind, level)
  local count = 0
  for cell in pairs(ground) do
    if level.cells[cell] == kind then
      count = count + 1
    end
  end
  return count
end

return garden
