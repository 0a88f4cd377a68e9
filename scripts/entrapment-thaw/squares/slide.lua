-- The Wizard makes the same move again. It never takes him into a pit, as Morphius is hazard enough.
local vacant = require("entrapment-thaw/lib/vacant")

---@type cavein.CellHooks
return {
  enter = function(here, board)
    local beyond = board:beyond(here.from, here.to)
    if vacant(board, beyond) then
      return { move = "wizard", to = beyond }
    end
  end,
}
