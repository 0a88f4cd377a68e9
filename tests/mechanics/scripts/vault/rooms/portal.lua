-- Whoever enters comes out at the other portal.
---@type cavein.CellHooks
return {
  enter = function(here, board)
    if here.cause == "portal" then
      return nil
    end
    for _, cell in ipairs(board:find("portal")) do
      if cell ~= here.cell then
        return { move = here.piece, to = cell }
      end
    end
  end,
}
