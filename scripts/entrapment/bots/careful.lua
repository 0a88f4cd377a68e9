-- Plays Entrapment as a thoughtful person would: leap to the square with the fewest ways on,
-- after looking a few leaps ahead for a square that would be stranded.
local Ice = require("entrapment/lib/ice")
local trial = require("entrapment/lib/trial")

local LOOK_AHEAD = 4
-- Morphius may keep coming back to the square that is wanted, and waiting must end some time.
local MOST_PASSES = 3

local passes = 0

---@param ice cavein.Ice
---@param cell integer
---@return integer
local function ways_on(ice, cell)
  local count = 0
  for _, exit in ipairs(ice:exits(cell)) do
    count = count + (ice.solid[exit] and 1 or 0)
  end
  return count
end

---Whether the Wizard can go on from a cell for some leaps, stranding at most the square left to Morphius.
---@param ice cavein.Ice
---@param cell integer Solid, and the Wizard's.
---@param solid integer How many cells are, this one included.
---@param leaps integer
---@return boolean
local function holds_up(ice, cell, solid, leaps)
  if solid <= 2 then
    return true
  end
  if leaps == 0 then
    local in_reach = 0
    ice.wizard = cell
    for _ in pairs(ice:ways_in()) do
      in_reach = in_reach + 1
    end
    return in_reach >= solid - 1
  end
  local found = false
  ice.solid[cell] = false
  for _, exit in ipairs(ice:exits(cell)) do
    found = found or ice.solid[exit] and holds_up(ice, exit, solid - 1, leaps - 1)
  end
  ice.solid[cell] = true
  return found
end

---@param ice cavein.Ice
---@return boolean blocked Whether Morphius stands a leap from the Wizard.
local function is_blocked(ice)
  for _, exit in ipairs(ice:exits(ice.wizard)) do
    if exit == ice.opponent then
      return true
    end
  end
  return false
end

local hooks = {}

---@param game cavein.Entrapment
---@param legal string[] Never empty.
---@return string
function hooks.choose_move(game, legal)
  if legal[1] == "next" then
    return "next"
  elseif trial.is_needed(game) then
    local move = trial.choose(game, legal, passes < MOST_PASSES)
    passes = move == "pass" and passes + 1 or 0
    return move
  end
  local ice = Ice.read(game)
  local wizard, solid = ice.wizard, #ice.cells
  if wizard then
    ice.solid[wizard], solid = false, solid - 1
  end

  local options = {}
  for _, move in ipairs(legal) do
    if move ~= "pass" then
      local cell = ice:cell(move)
      options[#options + 1] = { move = move, cell = cell, rank = ways_on(ice, cell) + math.random() }
    elseif passes < MOST_PASSES and is_blocked(ice) then
      -- A pass moves Morphius on, so it stands for the square under him, and loses any tie.
      options[#options + 1] = { move = move, cell = ice.opponent, rank = ways_on(ice, ice.opponent) + 1 }
    end
  end
  table.sort(options, function(a, b)
    return a.rank < b.rank
  end)

  local choice = options[1] and options[1].move or legal[1]
  for _, option in ipairs(options) do
    if holds_up(ice, option.cell, solid, LOOK_AHEAD) then
      choice = option.move
      break
    end
  end
  passes = choice == "pass" and passes + 1 or 0
  return choice
end

return hooks
