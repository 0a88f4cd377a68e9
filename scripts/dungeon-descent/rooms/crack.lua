-- Any room falls behind Tarumod. This one falls behind Elgaé as well.

---@type cavein.CellHooks
return {
  leave = function(here)
    if here.piece == "elgae" then
      return { collapse = here.cell }
    end
    return nil
  end,
}
