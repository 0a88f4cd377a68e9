-- The Wizard slides on as far again, even into a pit.
---@type cavein.CellHooks
return {
  enter = function(here, board)
    return { move = here.piece, to = board:beyond(here.from, here.cell) }
  end,
}
