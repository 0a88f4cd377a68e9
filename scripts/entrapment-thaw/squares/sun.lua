-- Melts the squares beside it, but for the one in Morphius's shadow.
local beside = require("entrapment-thaw/lib/beside")
local vacant = require("entrapment-thaw/lib/vacant")

---@type cavein.CellHooks
return {
  enter = function(here, board)
    local melted = {} ---@type cavein.Cell[]
    for _, cell in ipairs(beside(board, here.cell)) do
      if vacant(board, cell) then
        melted[#melted + 1] = cell
      end
    end
    if #melted > 0 then
      return { collapse = melted }
    end
  end,
}
