-- .ci/lua-types must find one fault in each of these functions.
local grid = require("lib/grid")

local faults = {}

---@param game cavein.Dungeon
---@return any
function faults.misspelt_field(game)
  return game.tarumud
end

---@return string
function faults.wrong_argument()
  return grid.name("b", 3)
end

---@param game cavein.Dungeon
---@return string
function faults.wrong_result(game)
  return game.level
end

function faults.no_annotations(game)
  print(game)
end

---@param move string
function faults.result_left_out(move)
  return move
end

return faults
