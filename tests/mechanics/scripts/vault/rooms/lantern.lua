-- Elgaé sees two rooms in every direction from here.
---@type cavein.CellHooks
return {
  enter = function(here, board)
    if here.piece == "elgae" then
      return { reveal = board:around(here.cell, 2) }
    end
  end,
}
