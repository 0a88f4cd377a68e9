-- A position that `game:after` foresees, and how much better or worse off the pair are in it.
local Allowance = require("lib/allowance")
local Floor = require("dungeon/lib/floor")
local survey = require("dungeon/lib/survey")

---@class cavein.Future
---@field game cavein.Dungeon
---@field before cavein.Future?
---@field move string?
---@field elgae integer
---@field tarumod integer
---@field found integer Cookies picked up since the present.
---@field points integer Gained since the present, by either player.
---@field groped number The cookies to be expected in the unseen rooms that Tarumod has entered.
---@field floor cavein.Floor That of the position before, until this one is surveyed.
---@field outlook number In cookies; likewise.
---@field allowance cavein.Allowance
local Future = {}
Future.__index = Future

-- An added room may refuse Tarumod or do him harm, so what lies only beyond one counts for this much less.
local DOUBT = 0.2
-- Enough to rehearse a plan.
local FEWEST_MOVES = 60

---@param game cavein.Dungeon
---@return integer
local function total_score(game)
  return game.scores[1] + (game.scores[2] or 0)
end

---What Tarumod could gather without entering an added room.
---@param game cavein.Dungeon
---@param floor cavein.Floor
---@param worth number[]
---@return number
local function sure_prospect(game, floor, worth)
  local plain = table.clone(floor)
  plain.standing = table.clone(floor.standing)
  for name in pairs(game.special) do
    plain.standing[floor.numbers[name]] = name == game.tarumod
  end
  return (survey.prospect(plain, floor.tarumod, worth))
end

---@param game cavein.Dungeon
---@param floor cavein.Floor
---@return number
local function outlook_of(game, floor)
  local worth = survey.worth(floor)
  local prospect = survey.prospect(floor, floor.tarumod, worth)
  local freedom = survey.freedom(floor, floor.elgae, survey.walkable(floor), worth)
  return prospect - DOUBT * (prospect - sure_prospect(game, floor, worth)) + freedom
end

---@param game cavein.Dungeon
---@param floor cavein.Floor
---@param units number The allowance.
---@return cavein.Future
function Future.present(game, floor, units)
  return setmetatable({
    game = game,
    elgae = floor.elgae,
    tarumod = floor.tarumod,
    found = 0,
    points = 0,
    groped = 0,
    floor = floor,
    outlook = outlook_of(game, floor),
    allowance = Allowance.new(game, units, FEWEST_MOVES),
  }, Future)
end

---@param move string
---@return cavein.Future? future Nil if the move is refused.
function Future:after(move)
  self.allowance:spend(1, 0)
  local floor, game = self.floor, self.game:after(move)
  if not game then
    return nil
  end
  local tarumod = floor.numbers[game.tarumod]
  return setmetatable({
    game = game,
    before = self,
    move = move,
    elgae = floor.numbers[game.elgae],
    tarumod = tarumod,
    found = self.found + game.cookies.found - self.game.cookies.found,
    points = self.points + total_score(game) - total_score(self.game),
    groped = self.groped + (tarumod ~= self.tarumod and floor.unseen[tarumod] and floor.odds or 0),
    floor = floor,
    outlook = self.outlook,
    allowance = self.allowance,
  }, Future)
end

---The move that led here, as a step of a plan.
---@return cavein.Step
function Future:step()
  return { move = self.move, elgae = self.before.elgae, tarumod = self.before.tarumod, run_to = self.tarumod }
end

---@return boolean
function Future:is_cleared()
  return self.game.cookies.found == self.game.cookies.total
end

---Brings `floor` and `outlook` up to date. This is the slow part.
---@return cavein.Future self
function Future:survey()
  self.allowance:spend(0, 1)
  local odds = self.floor.odds
  self.floor = Floor.read(self.game)
  self.floor.odds = odds -- Or cookies would seem to flee from each room that is lost.
  self.outlook = outlook_of(self.game, self.floor) + self.found + (1 + survey.BLINDNESS) * self.groped
  return self
end

return Future
