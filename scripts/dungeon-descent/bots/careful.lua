-- The dungeon's careful bot, which here also takes Tarumod's nose at its word.
local belief = require("dungeon-descent/lib/belief")
local careful = require("dungeon/bots/careful")

---@type cavein.PlayerHooks
return {
  ---@param game cavein.Dungeon
  ---@param legal string[]
  ---@return string
  choose_move = function(game, legal)
    return careful.choose_move(belief(game), legal)
  end,
}
