local grid = require("lib/grid")

local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }
local WORTH = { [0] = 0, 1, 5, 25, 1000 }

local hooks = {}

-- Every run of four cells, as places in the board.
local lines = {}

local function place(level, column, row)
  if column >= 1 and column <= level.columns and row >= 1 and row <= level.rows then
    return (row - 1) * level.columns + column
  end
end

function hooks.setup(level)
  local state = { turn = 1, board = {} }
  lines = {}
  for i, name in ipairs(level.names) do
    state.board[i] = 0
    local column, row = grid.parse(name)
    for _, step in ipairs(DIRECTIONS) do
      local line = {}
      for distance = 0, 3 do
        line[#line + 1] = place(level, column + step[1] * distance, row + step[2] * distance)
      end
      lines[#lines + 1] = #line == 4 and line or nil
    end
  end
  return state
end

function hooks.moves(state, level)
  local moves = {}
  for column = 1, level.columns do
    for row = level.rows, 1, -1 do
      if state.board[place(level, column, row)] == 0 then
        table.insert(moves, grid.name(column, row))
        break
      end
    end
  end
  return moves
end

local function run(state, level, column, row, dx, dy)
  local length = 0
  while state.board[place(level, column + dx * (length + 1), row + dy * (length + 1))] == state.turn do
    length = length + 1
  end
  return length
end

function hooks.play(state, move, level)
  local column, row = grid.parse(move)
  state.board[place(level, column, row)] = state.turn
  for _, step in ipairs(DIRECTIONS) do
    if run(state, level, column, row, step[1], step[2]) + run(state, level, column, row, -step[1], -step[2]) >= 3 then
      state.winner = state.turn
    end
  end
  state.turn = 3 - state.turn
  return state, { { kind = "drop", at = move } }
end

function hooks.result(state)
  return state.winner or not table.find(state.board, 0) and "drawn"
end

function hooks.evaluate(state)
  local value = 0
  for _, line in ipairs(lines) do
    local red, yellow = 0, 0
    for _, at in ipairs(line) do
      local disc = state.board[at]
      if disc == 1 then
        red = red + 1
      elseif disc == 2 then
        yellow = yellow + 1
      end
    end
    if yellow == 0 then
      value = value + WORTH[red]
    elseif red == 0 then
      value = value - WORTH[yellow]
    end
  end
  return value
end

function hooks.view(state, level)
  local cells = {}
  for i, name in ipairs(level.names) do
    cells[name] = ({ "red", "yellow" })[state.board[i]]
  end
  return { cells = cells }
end

return hooks
