-- What the watching wizards notice. Their words, and the meaning of each fact, are in
-- content/dungeon/dialogue.toml. Only rooms in view are used, so a remark never gives one away.
local grid = require("lib/grid")

local SHUT = { beam = true, ruin = true }

local hooks = {}

---@param game cavein.Dungeon
---@param _trigger string
---@param known cavein.Facts
---@return table<string, boolean|number|string>
function hooks.observe(game, _trigger, known) -- luacheck: ignore 212
  -- A mod's dialogue may remember neither.
  local deepest, visits = tonumber(known.deepest_level) or 0, tonumber(known.dungeon_visits) or 0
  local facts = {
    apart = grid.hex_distance(game.elgae, game.tarumod),
    ways_out = 0,
    near_cookie = false,
    ruins = 0,
    new_depth = game.level > deepest,
    beat_record = game.level > deepest and visits > 1,
  }
  local beside_added = false
  for _, direction in ipairs(grid.HEX_DIRECTIONS) do
    local name = grid.hex_step(game, game.tarumod, direction)
    local room = name and game.rooms[name]
    -- Elgaé's room counts, because he has left it by the time that Tarumod runs.
    if room and not SHUT[room] then
      facts.ways_out = facts.ways_out + 1
    end
    beside_added = beside_added or room and game.special[name]
    if room == "cookie" then
      facts.near_cookie = true
      facts.cookie_room = name
    end
  end
  if beside_added then
    facts.ways_out = nil -- It may not let him in.
  end
  for _, room in pairs(game.rooms) do
    if room == "ruin" then
      facts.ruins = facts.ruins + 1
    end
  end
  return facts
end

return hooks
