-- The whole game: five functions over a plain table. Save a change, and the moves so far are replayed under it.
local grid = require("lib/grid")

---@class MyState
---@field hero cavein.Cell?
---@field cells table<cavein.Cell, string> Palette ids.
---@field cookies integer Still to fetch.
---@field score integer

---@type cavein.RuleHooks
local hooks = {}

---@return MyState
function hooks.setup(level)
  local state = { cells = {}, cookies = 0, score = 0 }
  for _, name in ipairs(level.names) do
    state.cells[name] = level.cells[name]
    if level.cells[name] == "start" then
      state.hero = name
    elseif level.cells[name] == "cookie" then
      state.cookies = state.cookies + 1
    end
  end
  return state
end

---@param state MyState
function hooks.moves(state, level)
  local moves = {}
  for _, direction in ipairs(grid.SQUARE_DIRECTIONS) do
    local to = state.hero and grid.step(level, state.hero, direction)
    if to and state.cells[to] ~= "gap" then
      table.insert(moves, direction)
    end
  end
  return moves
end

---@param state MyState A copy, which is ours to change.
function hooks.play(state, move, level)
  local from = state.hero --[[@as cavein.Cell]]
  local to = grid.step(level, from, move) --[[@as cavein.Cell]]
  local events = { { kind = "step", piece = "hero", from = from, at = to }, { kind = "crumble", at = from } }
  if state.cells[to] == "cookie" then
    state.cookies = state.cookies - 1
    state.score = state.score + level.values.cookie_points
    table.insert(events, { kind = "cookie", at = to, points = level.values.cookie_points })
  end
  state.hero, state.cells[from], state.cells[to] = to, "gap", "ice"
  return state, events
end

-- Having no move loses, without our saying so.
---@param state MyState
function hooks.result(state)
  return state.cookies == 0 and "won" or nil
end

---@param state MyState
function hooks.view(state)
  return {
    cells = state.cells,
    pieces = { state.hero and { kind = "hero", at = state.hero } },
    tally = { { label = "score", value = state.score, icon = "dungeon/score" } },
  }
end

return hooks
