-- Stands in for the dungeon's, which keeps one floor from step to step. Here each reading can move a guessed cookie,
-- so the floor is read afresh.
local Floor = require("dungeon/lib/floor")

local memory = { floor = Floor.read }

---@return boolean as_expected
function memory.update()
  return false
end

return memory
