-- Tarumod slides on the way that he came. If the next room is ice too, it does the same.

---@type cavein.CellHooks
return {
  enter = function(here, board)
    if here.piece == "tarumod" and here.direction then
      return { move = "tarumod", to = board:step(here.cell, here.direction) }
    end
    return nil
  end,
}
