-- What Morphius notices. His words, and the meaning of each fact, are in
-- content/entrapment/dialogue.toml.
local Ice = require("entrapment/lib/ice")

-- Fewer shared squares than this is coincidence rather than a route.
local SAME_ROUTE = 3
-- Lines whose ids start like this are said whenever they match, whatever the dice say.
local UNMISSABLE = { "blunder_" }

---Whether the player chose every square of a round's path. An added square can carry the Wizard to others.
---@param game cavein.Entrapment
---@param round integer
---@return boolean
local function is_all_leaps(game, round)
  local path = round == game.round and game.path or game.rounds[round].path
  local at, chosen = 1, 0
  for _, move in ipairs(game.history) do
    if move == "next" then
      at = at + 1
    elseif at == round and move == path[chosen + 1] then
      chosen = chosen + 1
    end
  end
  return chosen == #path
end

---A jump into a pit does not count as getting further.
---@param game cavein.Entrapment
---@param round integer
---@return integer? leaps Nil if the path does not tell.
local function safe_leaps(game, round)
  local ended = game.rounds[round]
  local path = ended and ended.path or game.path
  local fell = ended and ended.result == "pit"
  return is_all_leaps(game, round) and math.max(#path - (fell and 2 or 1), 0) or nil
end

---@param game cavein.Entrapment
---@param facts table
local function compare_with_last_round(game, facts)
  local last, path = game.rounds[game.round - 1], game.path
  if not last then
    return
  end
  local shared = 0
  while path[shared + 1] and path[shared + 1] == last.path[shared + 1] do
    shared = shared + 1
  end
  facts.last_result = last.result
  facts.last_leaps = safe_leaps(game, game.round - 1)
  local leaps = safe_leaps(game, game.round)
  facts.same_start = shared > 0
  if shared >= SAME_ROUTE and shared == #path then
    facts.retracing = last.result == "won" and "won" or "lost"
  elseif shared >= SAME_ROUTE and shared == #path - 1 and last.path[#path] and leaps and facts.last_leaps then
    facts.turned_off = true
    facts.old_turning = last.path[#path]
  end
  if last.result ~= "won" then
    facts.improvement = leaps and facts.last_leaps and leaps - facts.last_leaps
    facts.last_lost = true
  end
end

---@param game cavein.Entrapment
---@return boolean
local function lost_same_way(game)
  local current = game.rounds[game.round]
  if not current or current.result == "won" then
    return false
  end
  for round = 1, game.round - 1 do
    if game.rounds[round].result == current.result then
      return true
    end
  end
  return false
end

---@param ice cavein.Ice
---@param ways table<integer, integer>
---@return integer
local function count_stranded(ice, ways)
  local count = 0
  for _, cell in ipairs(ice.cells) do
    if not ways[cell] then
      count = count + 1
    end
  end
  return count
end

---@param game cavein.Entrapment
---@param trigger string
---@param facts table
local function survey_ice(game, trigger, facts)
  if not game.player or game.status == "won" then
    return
  elseif next(game.special) then
    facts.stranded = nil -- An added square may yet take him anywhere, or mend the ice.
    return
  end
  local ice = Ice.read(game)
  local ways = ice:ways_in()
  facts.stranded = count_stranded(ice, ways)
  -- One stranded square is affordable: Morphius has to stand somewhere.
  facts.doomed = facts.stranded > 1
  facts.marooned = ice.opponent ~= nil and not ways[ice.opponent]

  local from = game.path[#game.path - 1]
  if trigger ~= "move" or not from or facts.stranded == 0 or not is_all_leaps(game, game.round) then
    return
  end
  -- Take the leap back, to see what it cost.
  ice.wizard = ice:cell(from)
  ice.solid[ice.wizard] = true
  local ways_before = ice:ways_in()
  for _, cell in ipairs(ice.cells) do
    if ways_before[cell] and not ways[cell] then
      facts.just_stranded = true
      facts.stranded_square = ice:name(cell)
      break
    end
  end
  facts.just_doomed = facts.doomed and count_stranded(ice, ways_before) <= 1
end

local hooks = {}

---@param game cavein.Entrapment
---@param trigger string
---@return table<string, boolean|number|string>
function hooks.observe(game, trigger)
  local facts = {
    last_result = "none",
    last_lost = false,
    last_leaps = 0,
    improvement = 0,
    same_start = false,
    retracing = "no",
    turned_off = false,
    lost_same_way = lost_same_way(game),
    stranded = 0,
    just_stranded = false,
    doomed = false,
    just_doomed = false,
    marooned = false,
  }
  compare_with_last_round(game, facts)
  survey_ice(game, trigger, facts)
  return facts
end

---@param id string
---@return boolean
local function unmissable(id)
  for _, prefix in ipairs(UNMISSABLE) do
    if string.sub(id, 1, #prefix) == prefix then
      return true
    end
  end
  return false
end

---No vow of silence survives a fatal blunder.
---@param _game cavein.Entrapment
---@param cue cavein.Cue
---@return { line: string }?
function hooks.speak(_game, cue) -- luacheck: ignore 212
  if cue.chosen and unmissable(cue.chosen) then
    return nil
  end
  local fresh, spent = {}, {}
  for _, id in ipairs(cue.lines) do
    if unmissable(id) then
      table.insert(cue.spent[id] and spent or fresh, id)
    end
  end
  local urgent = #fresh > 0 and fresh or spent
  if #urgent == 0 then
    return nil
  end
  return { line = urgent[math.random(#urgent)] }
end

return hooks
