-- .ci/lua-types must find nothing wrong here.
local grid = require("lib/grid")

---@type cavein.PlayerHooks
local hooks = {}

---@param game cavein.Dungeon
---@param direction string
---@return boolean
local function leads_to_cookie(game, direction)
  local room = grid.hex_step(game, game.tarumod, direction)
  return room ~= nil and game.rooms[room] == "cookie"
end

---@param game cavein.Dungeon
---@param legal string[]
---@return string
function hooks.choose_move(game, legal)
  for _, move in ipairs(legal) do
    if #move <= 2 and leads_to_cookie(game, move) then
      return move
    end
  end
  return legal[1]
end

return hooks
