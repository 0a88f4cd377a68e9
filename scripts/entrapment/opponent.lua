-- Where Morphius goes. In the classic game he cannot change the result, so he moves for effect:
-- he haunts the squares that the player is about to strand. Where he may interfere, he searches.
local Ice = require("entrapment/lib/ice")
local ambush = require("entrapment/lib/ambush")
local search = require("entrapment/lib/search")

-- How often he also considers the next loneliest squares, so that he is not a perfect hint.
local WHIM = 0.25
-- With this many free squares or fewer he has no whims, so that an ending always plays the same.
local STEADY = 3

---@param ice cavein.Ice
---@param cells integer[]
---@param slack integer How many more ways in than the fewest still count.
---@return integer[] cells Those with the fewest ways in, in their given order.
local function loneliest(ice, cells, slack)
  local ways, fewest = ice:ways_in(), math.huge
  for _, cell in ipairs(cells) do
    fewest = math.min(fewest, ways[cell] or 0)
  end
  local lonely = {}
  for _, cell in ipairs(cells) do
    if (ways[cell] or 0) <= fewest + slack then
      lonely[#lonely + 1] = cell
    end
  end
  return lonely
end

---@param ice cavein.Ice
---@param cells integer[]
---@param free integer
---@return integer
local function haunt(ice, cells, free)
  if free <= STEADY then
    return loneliest(ice, cells, 0)[1]
  end
  local lonely = loneliest(ice, cells, math.random() < WHIM and 1 or 0)
  return lonely[math.random(#lonely)]
end

---@param ice cavein.Ice
---@param cells integer[]
---@return integer[] blocks The cells within the Wizard's reach.
---@return integer[] others
local function split_by_reach(ice, cells)
  local in_reach, blocks, others = {}, {}, {}
  for _, exit in ipairs(ice:exits(ice.wizard)) do
    in_reach[exit] = true
  end
  for _, cell in ipairs(cells) do
    table.insert(in_reach[cell] and blocks or others, cell)
  end
  return blocks, others
end

local hooks = {}

---@param game cavein.Entrapment
---@param legal string[] Never empty.
---@return string
function hooks.choose_move(game, legal)
  local ice, cells, names = Ice.read(game), {}, {}
  for i, name in ipairs(legal) do
    cells[i] = ice:cell(name)
    names[cells[i]] = name
  end
  local free = #ice.cells - 2
  if next(game.special) then
    return ambush.best(game, legal, names[haunt(ice, cells, free)])
  end
  local endgame = free <= search.ENDGAME
  local candidates, others = split_by_reach(ice, cells)

  -- Having to move can force him into a block at the very end, so he prepares for that too.
  local interferes = game.rules.may_block or (game.rules.must_move and (endgame or #candidates > 0))
  if not interferes then
    return names[haunt(ice, cells, free)]
  end

  -- Until the endgame, one square out of the way is as good as another.
  if not endgame and #others > 0 then
    others = { loneliest(ice, others, 0)[1] }
  end
  for _, cell in ipairs(others) do
    candidates[#candidates + 1] = cell
  end
  return names[search.best(game, ice, candidates)]
end

return hooks
