local NO_FLOOR = { beam = true, ruin = true, none = true }

---Whether Tarumod could stand in this room.
---@param board cavein.Board
---@param cell cavein.Cell
---@return boolean
return function(board, cell)
  return not NO_FLOOR[board:kind(cell)] and cell ~= board:piece("elgae")
end
