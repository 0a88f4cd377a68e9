-- What the walls and goals imply, worked out once for a level. Cells are numbered, since lists are quick to read.
local grid = require("lib/grid")

---@class CratesFloor
---@field number table<cavein.Cell, integer> Of each cell that is not solid.
---@field names cavein.Cell[] By number.
---@field next integer[][] By cell and side. 0 stands for anything solid.
---@field goals integer[]
---@field is_goal table<integer, boolean>
---@field nearest table<integer, CratesWay[]> By cell, nearest first. A crate with no way to any goal is stuck for good.

---@class CratesWay
---@field goal integer
---@field pushes integer With no other crate in the way.

local floor = {}

floor.SOLID = { wall = true, outside = true }
floor.GOALS = { goal = true, crate_on_goal = true, start_on_goal = true }

-- In a room with more goals than this, a crate considers only the nearest.
local MOST_WAYS = 24
-- In a very large room it considers fewer still.
local MOST_WAYS_IN_ALL = 40000

---Pulls a crate away from every goal at once.
---@param plan CratesFloor
---@return nil
local function find_ways(plan)
  local cells, ways = {}, {} ---@type integer[], CratesWay[]
  local reached = {} ---@type table<integer, table<integer, boolean>>
  local most = math.min(MOST_WAYS, MOST_WAYS_IN_ALL / #plan.next)
  for i, goal in ipairs(plan.goals) do
    cells[i], ways[i] = goal, { goal = goal, pushes = 0 }
    plan.nearest[goal][1], reached[goal] = ways[i], { [goal] = true }
  end
  local at = 1
  while cells[at] do
    local way = ways[at]
    for side, from in ipairs(plan.next[cells[at]]) do
      if from ~= 0 and plan.next[from][side] ~= 0 and not reached[way.goal][from] and #plan.nearest[from] < most then
        local longer = { goal = way.goal, pushes = way.pushes + 1 }
        reached[way.goal][from], plan.nearest[from][#plan.nearest[from] + 1] = true, longer
        cells[#cells + 1], ways[#ways + 1] = from, longer
      end
    end
    at = at + 1
  end
end

---@param level cavein.Level
---@return CratesFloor
function floor.survey(level)
  local names = {} ---@type cavein.Cell[]
  local plan = { number = {}, names = names, next = {}, goals = {}, is_goal = {}, nearest = {} } ---@type CratesFloor
  for _, name in ipairs(level.names) do
    if not floor.SOLID[level.cells[name]] then
      names[#names + 1] = name
      plan.number[name] = #names
    end
  end
  for cell, name in ipairs(names) do
    plan.next[cell], plan.nearest[cell] = {}, {}
    for side, direction in ipairs(grid.SQUARE_DIRECTIONS) do
      plan.next[cell][side] = plan.number[grid.step(level, name, direction) or ""] or 0
    end
    plan.is_goal[cell] = floor.GOALS[level.cells[name]] or false
    if plan.is_goal[cell] then
      plan.goals[#plan.goals + 1] = cell
    end
  end
  find_ways(plan)
  return plan
end

return floor
