-- Plays any game by chance: the baseline that a level should be too hard for.
local hooks = {}

---@param legal string[]
---@return string
function hooks.choose_move(_, legal)
  return legal[math.random(#legal)]
end

return hooks
