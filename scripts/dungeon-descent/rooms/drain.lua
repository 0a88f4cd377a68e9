-- Whoever goes down one drain comes up the other, unless it has fallen or somebody is standing on it.

---@type cavein.CellHooks
return {
  enter = function(here, board)
    if here.cause == "drain" then -- He has just come up, and is not sent back.
      return nil
    end
    for _, other in ipairs(board:find("drain")) do
      if other ~= here.cell then
        return { move = here.piece, to = other }
      end
    end
    return nil
  end,
}
