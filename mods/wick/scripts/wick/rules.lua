-- The Wick: reach the stairs of three dark floors before the candle burns out.
local advice = require("wick/advice")
local floors = require("wick/floors")
local grid = require("lib/grid")
local light = require("wick/light")
local moths = require("wick/moths")
local view = require("wick/view")

---@class WickState
---@field map WickMap A copy of the level's, so that it can be hidden.
---@field seen table<cavein.Cell, true>
---@field lit WickSteps
---@field tallow cavein.Cell Nil only if a painted map has no start, and then there are no moves.
---@field stairs cavein.Cell
---@field moths WickMoth[]
---@field ember { at: cavein.Cell, turns: integer, catch: integer }?
---@field smothered boolean? A moth reached the candle on the last turn.
---@field veiled boolean? This is only what the player sees.
---@field wax integer
---@field score integer

local ACTION_WAX, STUB_WAX = 2, 8
local PENNY_POINTS, WAX_POINTS = 10, 2
local EMBER_TURNS = 3
local KEPT = { wall = true, stub = true, penny = true }

---@type cavein.RuleHooks
local hooks = {
  lay_out = floors.lay_out,
  hide = light.hide,
  guess = light.guess,
  view = view,
  evaluate = advice.evaluate,
  identity = advice.identity,
}

---@param level cavein.Level
---@param before WickState?
---@return WickState
function hooks.setup(level, before)
  ---@type WickState
  local state = { map = {}, seen = {}, lit = {}, moths = {}, wax = floors.figures(level).wax, score = 0 }
  if before then
    state.wax, state.score = state.wax + before.wax, before.score
  end
  for _, cell in ipairs(level.names) do
    local kind = string.gsub(level.cells[cell], "^lit_", "")
    state.map[cell] = KEPT[kind] and kind or "floor"
    if kind == "start" then
      state.tallow = cell
    elseif kind == "stairs" and not state.stairs then
      state.stairs, state.map[cell] = cell, kind
    elseif kind == "roost" then
      table.insert(state.moths, { id = cell, at = cell })
    end
  end
  if state.tallow then
    light.shine(state, light.CANDLE, level)
  end
  return state
end

---@param state WickState
---@param level cavein.Level
---@return string[]
local function legal(state, level)
  if not state.tallow then
    return {}
  end
  local moves = {} ---@type string[]
  for _, way in ipairs(grid.SQUARE_DIRECTIONS) do
    local to = grid.step(level, state.tallow, way)
    if to and state.map[to] ~= "wall" then
      moves[#moves + 1] = way
    end
  end
  if state.wax > ACTION_WAX then
    moves[#moves + 1] = "flare"
    for _, cell in ipairs(level.names) do
      if not state.ember and state.lit[cell] and state.map[cell] ~= "wall" and cell ~= state.tallow then
        moves[#moves + 1] = "flick " .. cell
      end
    end
  end
  return moves
end

hooks.moves = legal

function hooks.steps(state, level)
  return advice.shortlist(state, legal(state, level))
end

---Steps to a cell, and picks up what is there.
---@param state WickState
---@param to cavein.Cell
---@return cavein.Event[]
local function walk(state, to)
  local events = { { kind = "step", piece = "tallow", from = state.tallow, at = to } } ---@type cavein.Event[]
  state.tallow, state.wax = to, state.wax - 1
  if state.map[to] == "stub" then
    state.map[to], state.wax = "floor", state.wax + STUB_WAX
    events[2] = { kind = "stub", at = to }
  elseif state.map[to] == "penny" then
    state.map[to], state.score = "floor", state.score + PENNY_POINTS
    events[2] = { kind = "penny", at = to, points = PENNY_POINTS }
  end
  return events
end

---Tallow's part of a turn.
---@param state WickState
---@param move string
---@param level cavein.Level
---@return cavein.Event[]
local function act(state, move, level)
  local target = string.match(move, "^flick (.+)")
  if target then
    state.wax, state.ember = state.wax - ACTION_WAX, { at = target, turns = EMBER_TURNS, catch = 0 }
    return { { kind = "flick", piece = "ember", from = state.tallow, at = target } }
  elseif move == "flare" then
    state.wax = state.wax - ACTION_WAX
    return { { kind = "flare", at = state.tallow } }
  elseif move == "timeout" then
    state.wax = state.wax - 1
    return { { kind = "drip", at = state.tallow } }
  end
  return walk(state, assert(grid.step(level, state.tallow, move)))
end

---@param state WickState
---@param move string
---@param level cavein.Level
---@return WickState, cavein.Event[]
function hooks.play(state, move, level)
  state.smothered = nil
  local events = act(state, move, level)
  if state.tallow ~= state.stairs then
    moths.fly(state, events)
  elseif level.number == level.levels then
    state.score = state.score + WAX_POINTS * state.wax
  end
  if state.ember then
    state.ember.turns = state.ember.turns - 1
    state.ember = state.ember.turns > 0 and state.ember or nil
  end
  state.wax = math.max(state.wax, 0)
  light.shine(state, move == "flare" and light.FLARE or light.CANDLE, level)
  moths.wake(state, move == "flare", events)
  return state, events
end

---@param state WickState
---@return "won"|"lost"|false
function hooks.result(state)
  if state.tallow and state.tallow == state.stairs then
    return "won"
  end
  return state.wax == 0 and "lost"
end

return hooks
