-- All the other crocuses come up through their ice, but for one that Morphius is standing on.
local vacant = require("entrapment-thaw/lib/vacant")

---@type cavein.CellHooks
return {
  enter = function(here, board)
    local others = {} ---@type cavein.Cell[]
    for _, cell in ipairs(board:find("crocus")) do
      if cell ~= here.cell and vacant(board, cell) then
        others[#others + 1] = cell
      end
    end
    if #others > 0 then
      return { collapse = others }
    end
  end,
}
