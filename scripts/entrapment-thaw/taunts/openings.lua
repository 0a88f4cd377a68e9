-- A board's own opening teaches its squares, but the inherited greetings for a returning player have more conditions,
-- and would always be said instead. They are kept for another try at the board that has just been lost.
local hooks = {}

---@param _game cavein.Entrapment
---@param cue cavein.Cue
---@return { line: string }?
function hooks.speak(_game, cue) -- luacheck: ignore 212
  local is_retry = cue.facts.last_match == "lost" and cue.facts.lost_on == cue.facts.layout
  if cue.trigger ~= "challenge" or is_retry then
    return nil
  end
  for _, id in ipairs(cue.lines) do
    if string.sub(id, 1, 5) == "open_" then
      return { line = id }
    end
  end
  return nil
end

return hooks
