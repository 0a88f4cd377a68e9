-- Elgaé turns the wheel by walking in, and the keys round it turn with it.
local CLOCKWISE = { n = "ne", ne = "se", se = "s", s = "sw", sw = "nw", nw = "n" }

---@type cavein.CellHooks
return {
  enter = function(here, board)
    if here.piece ~= "elgae" then
      return nil
    end
    local effects = {} ---@type cavein.Effect[]
    for way in pairs(CLOCKWISE) do
      local room = board:step(here.cell, way)
      local key = board:key(room)
      if key then
        table.insert(effects, { set = room, key = CLOCKWISE[key] })
      end
    end
    return effects
  end,
}
