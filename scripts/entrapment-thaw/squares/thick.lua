-- Stays up when the Wizard leaves, as ordinary ice.
---@type cavein.CellHooks
return {
  leave = function(here)
    return { { keep = true }, { set = here.cell, kind = "square" } }
  end,
}
