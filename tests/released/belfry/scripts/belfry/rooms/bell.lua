-- Elgaé rings the bell by walking in, and Tarumod runs one room towards the sound.
local grid = require("lib/grid")
local vacant = require("belfry/lib/vacant")

---@type cavein.CellHooks
return {
  -- A hook changes nothing itself. It answers with effects, so previews and the solver can ask it too.
  enter = function(here, board)
    local tarumod = board:piece("tarumod")
    if here.piece ~= "elgae" or not tarumod then
      return nil
    end
    -- Two ways may lead nearer, and he takes the first that is open. If neither is, he is blocked as by a key.
    local chosen ---@type cavein.Direction?
    for _, way in ipairs(grid.HEX_DIRECTIONS) do
      local room = board:step(tarumod, way)
      if room and grid.hex_distance(room, here.cell) < grid.hex_distance(tarumod, here.cell) then
        chosen = way
        if vacant(board, room) then
          break
        end
      end
    end
    return { run = chosen }
  end,
}
