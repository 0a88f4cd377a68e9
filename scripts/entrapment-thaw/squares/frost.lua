-- Freezes the pits beside it, which may include the square that the Wizard has just left.
local beside = require("entrapment-thaw/lib/beside")

---@type cavein.CellHooks
return {
  enter = function(here, board)
    local pits = {} ---@type cavein.Cell[]
    for _, cell in ipairs(beside(board, here.cell)) do
      if board:kind(cell) == "pit" then
        pits[#pits + 1] = cell
      end
    end
    if #pits > 0 then
      return { restore = pits }
    end
  end,
}
