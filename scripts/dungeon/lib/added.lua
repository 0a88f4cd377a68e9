-- Which rooms and powers a mod has added. Their rules are unknown here, and only `game:after` can say what they do.
local grid = require("lib/grid")

local added = {}

local BUILT_IN = { teleport = true, jump = true }

---@param game cavein.Dungeon
---@return boolean
function added.rooms_in_sight(game)
  return next(game.special) ~= nil
end

---Whether any has a say, as far as can be seen.
---@param game cavein.Dungeon
---@return boolean
function added.in_play(game)
  for power, reach in pairs(game.powers) do
    if not BUILT_IN[power] and reach ~= "none" then
      return true
    end
  end
  return added.rooms_in_sight(game)
end

---The added powers among some moves. An aimed one keeps the targets that are cookies, or else nearest to the pair.
---@param game cavein.Dungeon
---@param legal string[]
---@param most integer
---@return string[]
function added.powers(game, legal, most)
  local moves = {} ---@type string[]
  local ranks = {} ---@type table<string, number>
  for place, move in ipairs(legal) do
    local word, target = string.match(move, "^(%S+) ?(.*)$")
    if game.powers[word] and not BUILT_IN[word] then
      local distance = -1
      if target ~= "" and game.rooms[target] ~= "cookie" then
        distance = math.min(grid.hex_distance(target, game.tarumod), grid.hex_distance(target, game.elgae) + 1)
      end
      moves[#moves + 1], ranks[move] = move, distance * #legal + place
    end
  end
  table.sort(moves, function(a, b)
    return ranks[a] < ranks[b]
  end)
  return table.move(moves, 1, math.min(most, #moves), 1, {})
end

return added
