local hooks = {}

---@param game cavein.Entrapment
---@param legal string[]
---@return string
function hooks.choose_move(game, legal)
  return legal[(#game.pits + math.random(#legal)) % #legal + 1]
end

return hooks
