-- The dungeon's rival wizard, who reads the same numbers as the player.
local belief = require("dungeon-descent/lib/belief")
local rival = require("dungeon/opponent")

---@type cavein.PlayerHooks
return {
  ---@param game cavein.Dungeon
  ---@param legal string[]
  ---@return string
  choose_move = function(game, legal)
    return rival.choose_move(belief(game), legal)
  end,
}
