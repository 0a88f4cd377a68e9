local grid = require("lib/grid")

---The cells that share a side with this one.
---@param board cavein.Board
---@param cell cavein.Cell
---@return cavein.Cell[]
return function(board, cell)
  local cells = {} ---@type cavein.Cell[]
  for _, direction in ipairs(grid.SQUARE_DIRECTIONS) do
    cells[#cells + 1] = board:step(cell, direction)
  end
  return cells
end
