---Whether a cell is solid, and Morphius is not on it.
---@param board cavein.Board
---@param cell cavein.Cell?
---@return boolean
return function(board, cell)
  local kind = board:kind(cell)
  return kind ~= nil and kind ~= "pit" and kind ~= "hole" and cell ~= board:piece("opponent")
end
