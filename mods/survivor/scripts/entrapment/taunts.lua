-- What Canuk notices. His words, and the meaning of each fact, are in content/entrapment/dialogue.toml.
local Ice = require("entrapment/lib/ice")

---@param history string[] The player's moves and Canuk's, which are never passes.
---@return integer
local function passes_in_a_row(history)
  local passes = 0
  for i = #history - 1, 1, -2 do
    if history[i] ~= "pass" then
      break
    end
    passes = passes + 1
  end
  return passes
end

local hooks = {}

---@param game cavein.Entrapment
---@return cavein.Facts
function hooks.observe(game)
  local facts = { blocking = false, doomed = false, passes = passes_in_a_row(game.history) }
  if not game.opponent or game.status ~= "playing" then
    return facts
  end
  local ice = Ice.read(game)
  for _, exit in ipairs(ice:exits(ice.wizard)) do
    facts.blocking = facts.blocking or ice:name(exit) == game.opponent
  end
  local ways_in, cut_off = ice:ways_in(), 0
  for _, cell in ipairs(ice.cells) do
    cut_off = cut_off + (ways_in[cell] and 0 or 1)
  end
  -- One square can be spared, for Canuk to stand on. An added square may yet take the Wizard anywhere.
  facts.doomed = cut_off > 1 and not next(game.special)
  return facts
end

return hooks
