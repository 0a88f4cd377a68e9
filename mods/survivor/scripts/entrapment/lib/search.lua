-- Canuk's look-ahead. It takes the place of the base game's file of the same name.
local search = {}

-- Squares tried for each leap that he weighs, so that a big board does not keep the player waiting.
local PATIENCE = 3000

---The most leaps, up to `depth`, that the Wizard could make in a row, starting with one to `first`.
---@param ice cavein.Ice
---@param first integer
---@param depth integer
---@return integer
function search.longest_run(ice, first, depth)
  local longest, tried = 0, 0
  local function leap_to(cell, leaps)
    longest, tried = math.max(longest, leaps), tried + 1
    ice.solid[cell] = false
    for _, exit in ipairs(ice:exits(cell)) do
      if ice.solid[exit] and longest < depth and tried < PATIENCE then
        leap_to(exit, leaps + 1)
      end
    end
    ice.solid[cell] = true
  end
  leap_to(first, 1)
  return longest
end

return search
