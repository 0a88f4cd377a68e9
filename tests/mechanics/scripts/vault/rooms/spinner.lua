-- The key sends Tarumod as it pointed, and is left turned clockwise.
local CLOCKWISE = { n = "ne", ne = "se", se = "s", s = "sw", sw = "nw", nw = "n" }

---@type cavein.CellHooks
return {
  enter = function(here, board)
    if here.piece == "elgae" then
      return { set = here.cell, key = CLOCKWISE[board:key(here.cell)] }
    end
  end,
}
