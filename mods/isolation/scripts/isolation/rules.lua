-- Isolation: two knights leap in turn, and each square left behind falls. Whoever cannot leap loses.
local grid = require("lib/grid")

---@class IsolationState
---@field turn 1|2
---@field knights cavein.Cell[] By player.
---@field fallen table<cavein.Cell, true>

local SIDES = { "white", "red" }

---@type table<cavein.Cell, cavein.Cell[]>
local known_reach = {}

---The squares of the map a leap away. The search asks for them constantly, and a level's map never changes.
---@param from cavein.Cell
---@param level cavein.Level
---@return cavein.Cell[]
local function reach(from, level)
  if not known_reach[from] then
    local squares = {}
    for _, leap in ipairs(level.values.leaps) do
      local to = grid.offset(level, from, leap[1], leap[2])
      if to and level.cells[to] ~= "gap" then
        squares[#squares + 1] = to
      end
    end
    known_reach[from] = squares
  end
  return known_reach[from]
end

---@param state IsolationState
---@param player integer
---@param level cavein.Level
---@return cavein.Cell[]
local function landings(state, player, level)
  local from, squares = state.knights[player], {}
  -- A board that is still being painted may lack a knight.
  for _, to in ipairs(from and reach(from, level) or {}) do
    if not state.fallen[to] and to ~= state.knights[3 - player] then
      squares[#squares + 1] = to
    end
  end
  return squares
end

---@type cavein.RuleHooks
local hooks = {}

---@return IsolationState
function hooks.setup(level)
  local starts = {}
  for _, name in ipairs(level.names) do
    starts[level.cells[name]] = name
  end
  return { turn = 1, knights = { starts.white, starts.red }, fallen = {} }
end

---@param state IsolationState
function hooks.moves(state, level)
  local moves = {}
  for i, to in ipairs(landings(state, state.turn, level)) do
    moves[i] = state.knights[state.turn] .. " " .. to
  end
  return moves
end

---@param state IsolationState
function hooks.play(state, move)
  local from, to = string.match(move, "(%w+) (%w+)")
  local player = state.turn
  state.knights[player], state.fallen[from], state.turn = to, true, 3 - player
  return state, { { kind = "leap", piece = SIDES[player], from = from, at = to }, { kind = "crumble", at = from } }
end

-- Having no move loses, and nothing else ends the game.
function hooks.result()
  return nil
end

---@param state IsolationState
function hooks.evaluate(state, level)
  return #landings(state, 1, level) - #landings(state, 2, level)
end

---@param state IsolationState
function hooks.view(state, level)
  local view = { cells = {}, pieces = {}, tally = {} }
  for _, name in ipairs(level.names) do
    local column, row = grid.parse(name)
    local colour = (column + row) % 2 == 0 and "square" or "dark"
    view.cells[name] = (state.fallen[name] or level.cells[name] == "gap") and "gap" or colour
  end
  for player, side in ipairs(SIDES) do
    if state.knights[player] then
      table.insert(view.pieces, { kind = side, at = state.knights[player] })
    end
    table.insert(view.tally, { label = side, value = #landings(state, player, level), icon = "isolation/" .. side })
  end
  return view
end

return hooks
