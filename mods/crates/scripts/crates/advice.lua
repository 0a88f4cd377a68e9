-- Advice for the engine's search. The game plays the same without it, but hints and `solve` get much further with it.
local grid = require("lib/grid")
local floor = require("floor")

local advice = {}

local DIRECTIONS = grid.SQUARE_DIRECTIONS
local OPPOSITE = { 3, 4, 1, 2 }

-- A push nearer to the goals is worth this many steps, so the search would rather be quick than find the fewest.
local HASTE = 4
-- What a crate counts for when others have taken all the goals that it considers.
local NO_GOAL_LEFT = 10

---@type CratesFloor
local plan

---@param state CratesState
---@param level cavein.Level
---@return table<integer, boolean> filled The crates' cells, as a set.
---@return integer[] crates The same, as a list.
local function crates_of(state, level)
  plan = plan or floor.survey(level)
  local filled, crates = table.create(#plan.next, false), {} ---@type table<integer, boolean>, integer[]
  for name in pairs(state.crates) do
    local cell = plan.number[name]
    filled[cell], crates[#crates + 1] = true, cell
  end
  return filled, crates
end

---Whether a crate can never move again, because walls or crates that cannot either block it both ways.
---@param cell integer
---@param filled table<integer, boolean>
---@param held table<integer, boolean> Crates that are taken to be stuck, while their neighbours are examined.
---@param depth integer How many more neighbours deep to look.
---@return boolean
local function is_frozen(cell, filled, held, depth)
  local sides, frozen = plan.next[cell], true
  held[cell] = true
  for side = 1, 2 do
    local one, other = sides[side], sides[side + 2]
    frozen = frozen and (one == 0 or other == 0 or held[one] or held[other]
      or (not plan.nearest[one][1] and not plan.nearest[other][1])
      or (depth > 0 and filled[one] and is_frozen(one, filled, held, depth - 1))
      or (depth > 0 and filled[other] and is_frozen(other, filled, held, depth - 1)))
  end
  held[cell] = false
  return frozen
end

---Some crate is off its goal for good.
---@param state CratesState
---@param level cavein.Level
---@return boolean
function advice.is_dead(state, level)
  local filled, crates = crates_of(state, level)
  local held = table.create(#plan.next, false) ---@type table<integer, boolean>
  for _, cell in ipairs(crates) do
    if not plan.is_goal[cell] and (not plan.nearest[cell][1] or is_frozen(cell, filled, held, 4)) then
      return true
    end
  end
  return #crates > #plan.goals
end

---The moves of a walk, and then one more.
---@param cell integer Where the walk ends.
---@param entered_by integer[] The side by which the walk entered each cell.
---@param length integer
---@param last integer
---@return cavein.Step
local function walk_to(cell, entered_by, length, last)
  local step = table.create(length + 1, DIRECTIONS[last])
  for i = length, 1, -1 do
    step[i] = DIRECTIONS[entered_by[cell]]
    cell = plan.next[cell][OPPOSITE[entered_by[cell]]]
  end
  return step
end

---Every push that the porter can walk to, each with its walk.
---@param state CratesState
---@param level cavein.Level
---@return cavein.Step[]
function advice.steps(state, level)
  local filled = crates_of(state, level)
  local entered_by, distance = table.create(#plan.next, 0), table.create(#plan.next, -1) ---@type integer[], integer[]
  local queue, steps = { plan.number[state.player] }, {} ---@type integer[], cavein.Step[]
  distance[queue[1]] = 0
  for _, cell in ipairs(queue) do
    for side, to in ipairs(plan.next[cell]) do
      if to ~= 0 and filled[to] then
        local beyond = plan.next[to][side]
        if beyond ~= 0 and not filled[beyond] and plan.nearest[beyond][1] then
          local step, crates = walk_to(cell, entered_by, distance[cell], side), table.clone(state.crates)
          crates[plan.names[to]], crates[plan.names[beyond]] = nil, true
          step.state = { player = plan.names[to], crates = crates }
          steps[#steps + 1] = step
        end
      elseif to ~= 0 and distance[to] < 0 then
        queue[#queue + 1], entered_by[to], distance[to] = to, side, distance[cell] + 1
      end
    end
  end
  return steps
end

---Minus the pushes still needed, roughly: each crate in turn takes the nearest goal that is left.
---@param state CratesState
---@param level cavein.Level
---@return number
function advice.evaluate(state, level)
  local taken, crates = crates_of(state, level)
  local pushes = 0
  for _, cell in ipairs(crates) do
    if not plan.is_goal[cell] then
      local needed = NO_GOAL_LEFT
      for _, way in ipairs(plan.nearest[cell]) do
        if not taken[way.goal] then
          taken[way.goal], needed = true, way.pushes
          break
        end
      end
      pushes = pushes + needed
    end
  end
  return -HASTE * pushes
end

return advice
