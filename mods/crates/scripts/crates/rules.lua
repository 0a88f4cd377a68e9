-- Crates: the porter pushes one crate at a time, and never pulls. Put every crate on a goal.
local grid = require("lib/grid")
local advice = require("advice")
local floor = require("floor")

---Only what moves. Walls and goals are in `level.cells`.
---@class CratesState
---@field player cavein.Cell? Nil if the map has no start.
---@field crates table<cavein.Cell, true>

local SOLID, GOALS = floor.SOLID, floor.GOALS
local CRATES = { crate = true, crate_on_goal = true }
local STARTS = { start = true, start_on_goal = true }

---The next cell that way, unless it is solid or off the map.
---@param level cavein.Level
---@param cell cavein.Cell
---@param direction string
---@return cavein.Cell?
local function ahead(level, cell, direction)
  local to = grid.step(level, cell, direction)
  return to and not SOLID[level.cells[to]] and to or nil
end

---@param state CratesState
---@param level cavein.Level
---@return integer placed The crates that are on goals.
---@return integer total
local function count_crates(state, level)
  local placed, total = 0, 0
  for cell in pairs(state.crates) do
    total = total + 1
    if GOALS[level.cells[cell]] then
      placed = placed + 1
    end
  end
  return placed, total
end

---The cells that the porter could reach if there were no crates.
---@param level cavein.Level
---@param start cavein.Cell
---@return table<cavein.Cell, true>
local function room_around(level, start)
  local reached = { [start] = true } ---@type table<cavein.Cell, true>
  local waiting = { start }
  while #waiting > 0 do
    local cell = table.remove(waiting) ---@type cavein.Cell
    for _, direction in ipairs(grid.SQUARE_DIRECTIONS) do
      local to = ahead(level, cell, direction)
      if to and not reached[to] then
        reached[to], waiting[#waiting + 1] = true, to
      end
    end
  end
  return reached
end

---Found once, since the walls never move.
---@type table<cavein.Cell, true>?
local room

---@type cavein.RuleHooks
local hooks = { steps = advice.steps, is_dead = advice.is_dead, evaluate = advice.evaluate }

---@param level cavein.Level
---@return CratesState
function hooks.setup(level)
  local state = { crates = {} } ---@type CratesState
  for _, cell in ipairs(level.names) do
    if CRATES[level.cells[cell]] then
      state.crates[cell] = true
    elseif STARTS[level.cells[cell]] then
      state.player = cell
    end
  end
  return state
end

---@param state CratesState
---@param level cavein.Level
---@return string[]
function hooks.moves(state, level)
  local moves = {} ---@type string[]
  for _, direction in ipairs(grid.SQUARE_DIRECTIONS) do
    -- A move needs one empty cell: the porter's next, or the one beyond a crate.
    local needed = state.player and ahead(level, state.player, direction)
    if needed and state.crates[needed] then
      needed = ahead(level, needed, direction)
    end
    if needed and not state.crates[needed] then
      moves[#moves + 1] = direction
    end
  end
  return moves
end

---@param state CratesState
---@param move string
---@param level cavein.Level
---@return CratesState
---@return cavein.Event[]
function hooks.play(state, move, level)
  local from = assert(state.player)
  local to = assert(ahead(level, from, move))
  local events = { { kind = "step", piece = "porter", from = from, at = to } } ---@type cavein.Event[]
  state.player = to
  if state.crates[to] then
    local beyond = assert(ahead(level, to, move))
    state.crates[to], state.crates[beyond] = nil, true
    -- A crate's id is its cell, so it slides under its old id and is stowed under its new one.
    table.insert(events, 1, { kind = "push", piece = to, from = to, at = beyond })
    if GOALS[level.cells[beyond]] then
      events[#events + 1] = { kind = "stow", piece = beyond, at = beyond }
    end
  end
  return state, events
end

---@param state CratesState
---@param level cavein.Level
---@return "won"?
function hooks.result(state, level)
  local placed, total = count_crates(state, level)
  return total > 0 and placed == total and "won" or nil
end

---@param state CratesState
---@param level cavein.Level
---@return cavein.View
function hooks.view(state, level)
  room = room or (state.player and room_around(level, state.player))
  local cells = {} ---@type table<cavein.Cell, string>
  -- The porter comes first, because direction keys move the first piece.
  local pieces = { state.player and { kind = "porter", at = state.player } } ---@type table[]
  for _, cell in ipairs(level.names) do
    local kind = level.cells[cell]
    if CRATES[kind] or STARTS[kind] then
      cells[cell] = GOALS[kind] and "goal" or "floor"
    elseif kind == "floor" and room and not room[cell] then
      cells[cell] = "outside"
    end
    if state.crates[cell] then
      pieces[#pieces + 1] = { kind = GOALS[kind] and "crate_on_goal" or "crate", at = cell, id = cell }
    end
  end
  local placed, total = count_crates(state, level)
  return {
    cells = cells,
    pieces = pieces,
    tally = { { label = "placed", value = placed .. " / " .. total, icon = "crates/crate-on-goal" } },
  }
end

return hooks
