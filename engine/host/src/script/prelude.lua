-- Runs before any script. It charges for the library calls that could otherwise run for minutes inside one step.
-- luacheck: globals pairs table string math

---@type fun(steps: number)
local charge = ...

local find, split, raw_pairs = string.find, string.split, pairs
local insert, move, sort = table.insert, table.move, table.sort

-- Comparing this many bytes takes about as long as a step.
local BYTES_PER_STEP = 256

---@param text string
---@param wanted string
local function charge_for_search(text, wanted)
  charge(#tostring(text) * #tostring(wanted) / BYTES_PER_STEP)
end

function string.find(text, wanted, ...)
  charge_for_search(text, wanted)
  return find(text, wanted, ...)
end

function string.split(text, separator)
  charge_for_search(text, separator)
  return split(text, separator)
end

function table.insert(list, ...)
  if select("#", ...) > 1 and tonumber((...)) then
    charge((#list - (...)) / 16)
  end
  return insert(list, ...)
end

function table.move(list, first, last, ...)
  -- Luau would wrap a larger number round, and move more than was charged for.
  charge(math.max(math.abs(first), math.abs(last)) < 2 ^ 31 and last - first or math.huge)
  return move(list, first, last, ...)
end

function table.sort(list, before)
  if before == nil and type(list) == "table" and type(list[1]) == "string" then
    local bytes = 0
    for _, text in ipairs(list) do
      bytes = bytes + #tostring(text)
    end
    charge(bytes * math.log(#list + 1, 2) / BYTES_PER_STEP)
  elseif before ~= nil then
    -- A comparison written in Lua takes steps of its own, but one from the library would not.
    return sort(list, function(a, b)
      return before(a, b)
    end)
  end
  return sort(list)
end

-- The engine seeds math.random for each call.
function math.randomseed() end

-- `game` reads like a table, but works out its fields only when they are wanted.
function pairs(value)
  if type(value) == "userdata" then
    return raw_pairs(value())
  end
  return raw_pairs(value)
end
