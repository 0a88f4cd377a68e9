-- Whether Morphius is in the way. The facts are described in content/entrapment-thaw/dialogue.toml.
local Ice = require("entrapment/lib/ice")

local hooks = {}

---@param game cavein.Entrapment
---@param _trigger string
---@param facts table<string, boolean|number|string>
---@return table<string, boolean>?
function hooks.observe(game, _trigger, facts) -- luacheck: ignore 212
  local ice = Ice.read(game)
  if not ice.wizard or not ice.opponent then
    return nil
  end
  local blocking = table.find(ice:exits(ice.wizard), ice.opponent) ~= nil
  return { blocking = blocking, early_block = blocking and facts.phase == "taunting" }
end

return hooks
