-- Where Canuk goes: on to the Wizard's most promising square. A pass would shift him, so he wins only
-- by tempting the player to settle for a worse leap. Nothing here is random.
local Ice = require("entrapment/lib/ice") -- A mod can use the base game's modules.
local search = require("entrapment/lib/search")

local hooks = {}

---@param game cavein.Entrapment
---@param legal string[] Never empty.
---@return string
function hooks.choose_move(game, legal)
  local ice = Ice.read(game)
  local ways_in = ice:ways_in()
  -- The last square is Canuk's, so a run that takes in all the others has won.
  local depth = math.min(game.depth, #ice.cells - 2)
  ice.solid[ice.wizard] = false

  local runs = {}
  for _, exit in ipairs(ice:exits(ice.wizard)) do
    runs[exit] = ice.solid[exit] and search.longest_run(ice, exit, depth) or 0
  end

  -- Between equal runs he takes the square with the fewest ways in, which is the hardest to come back for.
  local choice, best_run, fewest_ways = legal[1], -1, 0
  for _, name in ipairs(legal) do
    local cell = ice:cell(name)
    local run, ways = runs[cell] or 0, ways_in[cell] or 0
    if run > best_run or (run == best_run and ways < fewest_ways) then
      choice, best_run, fewest_ways = name, run, ways
    end
  end
  return choice
end

return hooks
