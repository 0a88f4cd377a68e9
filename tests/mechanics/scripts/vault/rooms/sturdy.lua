-- Its state is the number of Tarumod's departures that it can still survive.
---@type cavein.CellHooks
return {
  leave = function(here)
    if here.piece == "tarumod" and here.state > 0 then
      return { { keep = true }, { set = here.cell, state = here.state - 1 } }
    end
  end,
}
