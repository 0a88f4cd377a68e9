-- Tarumod swings under a bell, lands as far beyond it as he began, and looks about him.
local vacant = require("belfry/lib/vacant")

local ROPE = 2 -- How many rooms away the bell may be.

---@type cavein.PowerHooks
return {
  -- Having `targets` makes it an aimed power. These are the rooms that the player can pick.
  targets = function(_, board)
    local tarumod = board:piece("tarumod")
    local landings = {} ---@type cavein.Cell[]
    for _, cell in ipairs(board:around(tarumod, ROPE)) do
      local landing = board:kind(cell) == "bell" and board:beyond(tarumod, cell)
      if landing and vacant(board, landing) then
        table.insert(landings, landing)
      end
    end
    return landings
  end,

  use = function(here, board)
    return { { move = "tarumod", to = here.cell }, { reveal = board:around(here.cell) } }
  end,
}
