-- Drop discs down columns, or dig the top one out. Four discs win.
local grid = require("lib/grid")
local hooks = {}

function hooks.setup()
  return { heights = { 0, 0, 0 }, late = 0 }
end

function hooks.moves(state)
  local moves = {}
  for column, height in ipairs(state.heights) do
    if height < 3 then
      local cells = { grid.name(column, 1), grid.name(column, 2), grid.name(column, 3) }
      table.insert(moves, { move = "drop " .. column, at = cells })
    end
    if height > 0 then
      table.insert(moves, "dig " .. grid.name(column, 4 - height))
    end
  end
  return moves
end

function hooks.play(state, move)
  if move == "timeout" then
    state.late = state.late + 1
    return state
  end
  local verb, where = move:match("(%a+) (%w+)")
  local column = tonumber(where) or grid.parse(where)
  state.heights[column] = state.heights[column] + (verb == "drop" and 1 or -1)
  return state
end

function hooks.result(state)
  return state.heights[1] + state.heights[2] + state.heights[3] == 4 and "won"
end

function hooks.view(state)
  local pieces = {}
  for column, height in ipairs(state.heights) do
    for row = 4 - height, 3 do
      table.insert(pieces, { kind = "disc", id = grid.name(column, row), at = grid.name(column, row) })
    end
  end
  return { pieces = pieces }
end

return hooks
