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

-- A search that could compare more bytes than this is paid for beforehand, since it cannot be stopped once begun.
local LONGEST_SEARCH = 2 ^ 28

--- Pays for a search that has ended, and passes on its results.
---@param size integer Of the text.
---@param width integer Of what was sought.
---@param start integer Where the search began; from the end if negative.
---@param ... any The results, of which the second is where it stopped.
local function charge_for_scan(size, width, start, ...)
  local _, stop = ...
  local skipped = start < 0 and size + start or start - 1
  charge(((stop or size) - (skipped > 0 and skipped or 0)) * width / BYTES_PER_STEP)
  return ...
end

function string.find(text, wanted, start, plain)
  local size, width = #tostring(text), #tostring(wanted)
  if size * width > LONGEST_SEARCH then
    charge(size * width / BYTES_PER_STEP)
    return find(text, wanted, start, plain)
  end
  return charge_for_scan(size, width, (start or 1) + 0, find(text, wanted, start, plain))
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
