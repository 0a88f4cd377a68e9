-- What the wizards make of Tarumod's nose. Only what is on the screen is used, so a remark gives nothing away.
local grid = require("lib/grid")
local nose = require("dungeon-descent/lib/nose")

---Everywhere that Tarumod might yet run to, if the keys were kind.
---@param game cavein.Dungeon
---@return table<cavein.Cell, boolean>
local function within_reach(game)
  local rooms, special = game.rooms, game.special
  local reached = { [game.tarumod] = true } ---@type table<cavein.Cell, boolean>
  local queue = { game.tarumod } ---@type cavein.Cell[]
  local blastable = {} ---@type table<cavein.Cell, boolean>
  local drains = {} ---@type cavein.Cell[]
  for room, added in pairs(special) do
    if added.kind == "drain" then
      table.insert(drains, room)
    elseif added.kind == "keg" then
      for _, way in ipairs(grid.HEX_DIRECTIONS) do
        blastable[grid.hex_step(game, room, way) or room] = true
      end
    end
  end
  for _, room in ipairs(queue) do
    local onward = table.find(drains, room) and table.clone(drains) or {} ---@type cavein.Cell[]
    for _, way in ipairs(grid.HEX_DIRECTIONS) do
      onward[#onward + 1] = grid.hex_step(game, room, way)
    end
    for _, beside in ipairs(onward) do
      local shown = rooms[beside]
      if shown and shown ~= "ruin" and (shown ~= "beam" or blastable[beside]) and not reached[beside] then
        reached[beside] = true
        table.insert(queue, beside)
      end
    end
  end
  return reached
end

---Whether some cookie, seen or only smelt, is certainly where he cannot run.
---@param game cavein.Dungeon
---@param suspects cavein.Cell[]
---@return boolean
local function is_cut_off(game, suspects)
  local reached, places = within_reach(game), table.clone(suspects)
  for room, shown in pairs(game.rooms) do
    if shown == "cookie" then
      if not reached[room] then
        return true
      end
      table.insert(places, room)
    end
  end
  for from, reading in pairs(nose.readings(game)) do
    local has_hope = false
    for _, room in ipairs(places) do
      has_hope = has_hope or reached[room] and grid.hex_distance(from, room) == reading
    end
    if not has_hope then
      return true
    end
  end
  return false
end

---How many rooms could hold the cookie that he smells, unless one in sight would account for it.
---@param game cavein.Dungeon
---@param suspects cavein.Cell[]
---@return integer?
local function count_leads(game, suspects)
  local reading, leads = nose.readings(game)[game.tarumod], 0
  for room, shown in pairs(game.rooms) do
    if grid.hex_distance(game.tarumod, room) == reading then
      if shown == "cookie" then
        return nil
      elseif table.find(suspects, room) then
        leads = leads + 1
      end
    end
  end
  return leads
end

---@type cavein.TauntHooks
return {
  ---@param game cavein.Dungeon
  ---@param trigger string
  ---@param facts cavein.Facts
  ---@return cavein.Facts?
  observe = function(game, trigger, facts)
    if trigger ~= "step" and trigger ~= "blocked" and trigger ~= "think" then
      return nil
    end
    local suspects = nose.suspects(game)
    return {
      leads = count_leads(game, suspects),
      cut_off = facts.warned_on ~= game.level and is_cut_off(game, suspects),
      can_swap = table.find(game.legal, "swap") ~= nil,
    }
  end,
}
