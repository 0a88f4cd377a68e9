-- Chooses a leap on a board with added squares, by playing the round on in the head with `game:after`.
-- Each trial keeps to the leaps with the fewest ways on, and the best so far is remembered from move to move.
local Leaps = require("entrapment/lib/leaps")

local trial = {}

local UNITS = 400000
-- Trials of each leap on offer, if the allowance runs to that many. Each is freer than the last.
local ROUNDS = 4
-- Starting squares that are weighed.
local STARTS = 12
-- A trial gives up after this many leaps for each square, as some squares never fall.
local LEAPS_TO_A_SQUARE = 3
-- Results beyond any count of pits.
local UNFINISHED = 1000000
local WON = 2000000

---@class cavein.Landing
---@field move string
---@field game cavein.Entrapment Once Morphius has stood aside.
---@field rank number

---@type string[] What is left of the best trial.
local route = {}

---@param leaps cavein.Leaps
---@param game cavein.Entrapment
---@return cavein.Entrapment game After a pass, if Morphius is in the way and that is allowed.
local function shoo(leaps, game)
  local is_blocked = game.opponent and leaps:is_in_reach(game, game.opponent)
  local passed = is_blocked and leaps:after(game, "pass")
  return passed and (leaps:stand_aside(passed)) or game
end

---@param leaps cavein.Leaps
---@param game cavein.Entrapment
---@param move string
---@return cavein.Entrapment?
local function play(leaps, game, move)
  local landed = leaps:after(game, move)
  return landed and shoo(leaps, (leaps:stand_aside(landed)))
end

---@param leaps cavein.Leaps
---@param game cavein.Entrapment
---@param moves string[]
---@param visits table<string, integer> A square that has been stood on is put off, so that he does not go in circles.
---@param whim number How many ways on chance may outweigh.
---@return cavein.Landing[] landings A win first, then by fewest ways on, and dead ends last.
local function landings_of(leaps, game, moves, visits, whim)
  local landings = {} ---@type cavein.Landing[]
  for _, move in ipairs(moves) do
    local landed = (#landings == 0 or not leaps.allowance:is_spent()) and play(leaps, game, move)
    if landed then
      local ways = landed.status == "won" and -WON or landed.status == "lost" and WON or #Leaps.of(landed)
      local rank = ways + math.max(0, (visits[move] or 0) - 1) + whim * math.random()
      landings[#landings + 1] = { move = move, game = landed, rank = rank }
    end
  end
  table.sort(landings, function(a, b)
    return a.rank < b.rank
  end)
  return landings
end

---@param leaps cavein.Leaps
---@param game cavein.Entrapment
---@param moves string[] Played first, while they are legal.
---@param visits table<string, integer>
---@param whim number
---@return number result
---@return string[] played
local function play_out(leaps, game, moves, visits, whim)
  local played = {} ---@type string[]
  visits = table.clone(visits)
  while game.status == "playing" and #played < LEAPS_TO_A_SQUARE * #leaps.ice.cells do
    if leaps.allowance:is_spent() then
      return UNFINISHED, played
    end
    local move = moves[#played + 1]
    local options = move and table.find(game.legal, move) and { move } or Leaps.of(game)
    local landing = landings_of(leaps, game, options, visits, whim)[1]
    if not landing then
      break
    end
    game, played[#played + 1], visits[landing.move] = landing.game, landing.move, (visits[landing.move] or 0) + 1
  end
  return game.status == "won" and WON or #game.pits, played
end

---@param ice cavein.Ice
---@param legal string[]
---@return string[] starts Half of them at random, and half of those with the fewest leaps.
local function some_starts(ice, legal)
  local squares, ranks = table.clone(legal), {} ---@type string[], table<string, number>
  for _, name in ipairs(squares) do
    ranks[name] = math.random()
    for _, exit in ipairs(ice:exits(ice:cell(name))) do
      ranks[name] = ranks[name] + (ice.solid[exit] and 1 or 0)
    end
  end
  table.sort(squares, function(a, b)
    return ranks[a] < ranks[b]
  end)
  local starts = {} ---@type string[]
  for i = 1, math.min(STARTS, #squares) do
    starts[i] = table.remove(squares, i <= STARTS / 2 and 1 or math.random(#squares))
  end
  return starts
end

---@param game cavein.Entrapment
---@param legal string[]
---@param may_pass boolean Whether he still has the patience.
---@return string
function trial.choose(game, legal, may_pass)
  local leaps = Leaps.new(game, UNITS)
  local visits = {} ---@type table<string, integer>
  for _, square in ipairs(game.path) do
    visits[square] = (visits[square] or 0) + 1
  end
  game = may_pass and shoo(leaps, game) or game
  local moves = game.player and Leaps.of(game) or some_starts(leaps.ice, legal)
  local landings = landings_of(leaps, game, moves, visits, 1)
  local best, most = { landings[1] and landings[1].move or legal[1] }, -1

  ---@param start string[]
  ---@param whim number
  ---@return nil
  local function try(start, whim)
    if most < UNFINISHED and not leaps.allowance:is_spent() then
      local result, played = play_out(leaps, game, start, visits, whim)
      -- One that is cut short proves nothing, unless no other has been tried.
      if played[1] and result > most and (result ~= UNFINISHED or most < 0) then
        best, most = played, result
      end
    end
  end
  if table.find(moves, route[1] or "") then
    try(route, 1)
  end
  for round = 1, ROUNDS do
    for _, landing in ipairs(landings) do
      try({ landing.move }, round)
    end
  end
  if not table.find(legal, best[1]) then
    route = best -- It begins where Morphius stands.
    return table.find(legal, "pass") and "pass" or legal[1]
  end
  route = table.move(best, 2, #best, 1, {})
  return best[1]
end

---Whether there are added squares, or a route is left from before the last of them fell.
---@param game cavein.Entrapment
---@return boolean
function trial.is_needed(game)
  if not game.player then
    route = {}
  end
  return next(game.special) ~= nil or #route > 0
end

return trial
