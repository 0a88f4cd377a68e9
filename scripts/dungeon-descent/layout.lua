-- Deals each floor round its own idea, with the cookies out of sight and the pair in the open.
local Site = require("dungeon-descent/lib/site")

---Takes off the corners.
---@param site descent.Site
---@return nil
local function round_off(site)
  for room in ipairs(site.symbols) do
    local across = math.min(site.x[room] - 1, site.columns - site.x[room])
    local down = math.min(site.y[room] - 1, site.rows + 0.5 - site.y[room])
    if across / 2 + down < 1 then
      site.symbols[room] = "."
    end
  end
end

---Each has keys all round it.
---@param site descent.Site
---@param count integer
---@return nil
local function wheels(site, count)
  for _ = 1, count do
    site:put("W", function(room)
      return site:count(room, "?") + math.min(3, site:gap(room, "W"))
    end)
  end
end

---One on each side, so that the trip is worth making.
---@param site descent.Site
---@return nil
local function drains(site)
  for _, column in ipairs({ 2, site.columns - 1 }) do
    site:put("O", function(room)
      return site:count(room, "?") - 2 * math.abs(site.x[room] - column)
    end)
  end
end

---Patches of rooms that touch, each well away from the others.
---@param site descent.Site
---@param symbol string
---@param count integer
---@param size integer
---@return nil
local function patches(site, symbol, count, size)
  for _ = 1, count do
    local middle = site:put(symbol, function(room)
      return site:count(room, "?") + math.min(4, site:gap(room, symbol))
    end)
    for _ = 2, size do
      site:put(symbol, function(room)
        return -site:distance(room, middle)
      end)
    end
  end
end

---A wall of beams down a column, with a way round one end and a keg on each side.
---@param site descent.Site
---@param column integer
---@return nil
local function wall(site, column)
  local first = math.random(2) == 1 and 1 or 3
  for row = first, first + site.rows - 3 do
    site.symbols[site:at(column, row) or 1] = "#"
  end
  for side = -1, 1, 2 do
    site:put("K", function(room)
      return site:count(room, "#") + math.min(3, site:gap(room, "K")) - 3 * math.abs(site.x[room] - column - side)
    end)
  end
end

---What each level has besides its figures.
---@type table<integer, fun(site: descent.Site)>
local FEATURES = {
  [2] = function(site)
    round_off(site)
    wheels(site, 3)
  end,
  [3] = drains,
  [4] = function(site)
    wheels(site, 1)
  end,
  [5] = function(site)
    patches(site, "I", 4, 5)
  end,
  [6] = function(site)
    wall(site, 4)
    wall(site, site.columns - 3)
  end,
  [7] = function(site)
    round_off(site)
    wall(site, math.ceil(site.columns / 2))
    drains(site)
    wheels(site, 1)
    patches(site, "I", 1, 4)
    patches(site, "C", 6, 5)
  end,
}

---@type cavein.LayoutHooks
return {
  lay_out = function(level)
    local site = Site.new(level.columns, level.rows)
    if FEATURES[level.number] then
      FEATURES[level.number](site)
    end
    for _ = 1, math.floor(level.beams * level.columns * level.rows + 0.5) do
      site:put("#", function(room)
        return -site:count(room, "W") - site:count(room, "O") - math.max(0, site:count(room, "#") - 1)
      end)
    end
    local tarumod = site:put("T", function(room)
      return math.min(5, site:count(room, "?"))
    end)
    local elgae = site:put("E", function(room)
      return math.min(5, site:count(room, "?")) + math.min(3, site:distance(room, tarumod))
    end)
    local elbow_room = level.number < 4 and 4 or 2 -- Deeper down, a cookie may lie in a nook.
    for _ = 1, level.cookies do
      site:put("*", function(room)
        local hidden = 2 * math.min(2, site:distance(room, elgae)) + math.min(3, site:distance(room, tarumod))
        local gap = site:gap(room, "*")
        -- On the first level, each is a short run from the start or from the one before.
        local trek = level.number == 1 and math.max(3, gap < math.huge and gap or site:distance(room, tarumod)) or 0
        return hidden + math.min(3, gap) + math.min(elbow_room, site:count(room, "?")) - trek
      end)
    end
    site.symbols[elgae], site.symbols[tarumod] = "?", "?"
    return { map = site:map(), elgae = site:name(elgae), tarumod = site:name(tarumod) }
  end,
}
