-- A keg goes off once. The keys that it leaves point away from it, so the player knows them before lighting it.
local grid = require("lib/grid")

---@type cavein.CellHooks
return {
  enter = function(here, board)
    local effects = { { set = here.cell, kind = "room" } } ---@type cavein.Effect[]
    for _, way in ipairs(grid.HEX_DIRECTIONS) do
      local room = board:step(here.cell, way)
      if board:kind(room) == "beam" then
        table.insert(effects, { restore = room })
        table.insert(effects, { set = room, key = way })
        table.insert(effects, { reveal = room })
      end
    end
    return effects
  end,
}
