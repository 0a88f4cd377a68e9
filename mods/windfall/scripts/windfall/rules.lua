-- Windfall: turf falls behind the mole, with all that it held up. Drop every pumpkin, but no hive, and no mole.
local garden = require("garden")
local grid = require("lib/grid")

---It counts no steps, so that the solver knows a position again however it was reached.
---@class WindfallState
---@field mole cavein.Cell? Nil if the map has no start.
---@field ground WindfallGround
---@field pumpkins integer Still to drop.
---@field hives integer
---@field mishap "fell"|"stung"|nil

local IN_THE_WAY = { pumpkin = true, hive = true }
local FALL_EVENTS = { pumpkin = "harvest", hive = "swarm", balloon = "release" }

---The cells that fall, in a wave that spreads from the cut.
---@param before WindfallGround
---@param after WindfallGround
---@param cut cavein.Cell
---@param level cavein.Level
---@return cavein.Cell[]
local function falling(before, after, cut, level)
  local cells = {}
  for _, cell in ipairs(level.names) do
    if before[cell] and not after[cell] then
      cells[#cells + 1] = cell
    end
  end
  table.sort(cells, function(a, b)
    local to_a, to_b = grid.hex_distance(cut, a), grid.hex_distance(cut, b)
    return to_a < to_b or (to_a == to_b and a < b)
  end)
  return cells
end

---@type cavein.RuleHooks
local hooks = {}

---@return WindfallState
function hooks.setup(level)
  local state = { ground = {} }
  for _, cell in ipairs(level.names) do
    if level.cells[cell] ~= "sky" then
      state.ground[cell] = true
    end
    if level.cells[cell] == "start" then
      state.mole = cell
    end
  end
  state.pumpkins = garden.count(state.ground, "pumpkin", level)
  state.hives = garden.count(state.ground, "hive", level)
  return state
end

---@param state WindfallState
function hooks.moves(state, level)
  if not state.mole then
    return {}
  end
  local held, moves = garden.held(state.ground, state.mole, level), {}
  local drops_a_hive = garden.count(held, "hive", level) < state.hives
  for _, exit in ipairs(garden.exits(state.mole, level)) do
    if state.ground[exit.to] and not IN_THE_WAY[level.cells[exit.to]] then
      moves[#moves + 1] = { move = exit.direction, deadly = drops_a_hive or not held[exit.to] }
    end
  end
  return moves
end

---@param state WindfallState
function hooks.play(state, move, level)
  local from, to = state.mole, grid.hex_step(level, state.mole, move)
  local held = garden.held(state.ground, from, level)
  local events = { { kind = "step", piece = "mole", from = from, at = to } }
  for _, cell in ipairs(falling(state.ground, held, from, level)) do
    local kind = level.cells[cell]
    events[#events + 1] = { kind = FALL_EVENTS[kind] or "crumble", at = cell }
    if kind == "pumpkin" then
      state.pumpkins = state.pumpkins - 1
    elseif kind == "hive" then
      state.mishap = "stung"
    end
  end
  if not held[to] then
    state.mishap = "fell"
    events[#events + 1] = { kind = "tumble", piece = "mole", at = to }
  end
  state.mole, state.ground = to, held
  return state, events
end

---@param state WindfallState
function hooks.result(state)
  if state.mishap then
    return "lost"
  end
  return state.mole and state.pumpkins == 0 and "won" or nil
end

---@param state WindfallState
function hooks.view(state, level)
  local cells = {}
  for _, cell in ipairs(level.names) do
    if not state.ground[cell] then
      cells[cell] = "sky"
    elseif level.cells[cell] == "start" then
      cells[cell] = "turf"
    end
  end
  return {
    cells = cells,
    pieces = { state.ground[state.mole] and { kind = "mole", at = state.mole } },
    tally = { { label = "pumpkins", value = state.pumpkins, icon = "windfall/pumpkin" } },
    prompt = state.mishap,
  }
end

return hooks
