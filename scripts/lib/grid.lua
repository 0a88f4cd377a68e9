-- Names and neighbours on square and hexagonal boards: local grid = require("lib/grid")
-- a1 is the top left cell, rows count downwards, and the columns after z are aa, ab and so on.
local grid = {}

---@alias cavein.grid.Board { columns: integer, rows: integer } Any `game` will do.

grid.SQUARE_DIRECTIONS = { "n", "e", "s", "w" }
grid.HEX_DIRECTIONS = { "n", "ne", "se", "s", "sw", "nw" }

local LETTERS = 26
local BEFORE_A = string.byte("a") - 1
local ZERO = string.byte("0")
local LONGEST_SIDE = 64

-- Games call the grid in their inner loops, so it remembers names and places. Filling these tables takes no step,
-- because a search that counts steps must not depend on what was asked before.
local column_letters, names_by_column = {}, {}
local columns, rows = {}, {}

local SQUARE_STEPS = {
  n = { 0, -1 }, ne = { 1, -1 }, e = { 1, 0 }, se = { 1, 1 },
  s = { 0, 1 }, sw = { -1, 1 }, w = { -1, 0 }, nw = { -1, -1 },
}

-- As seen from columns a, c, e. The others sit half a room lower: see hex_step.
local HEX_STEPS = {
  n = { 0, -1 }, ne = { 1, -1 }, se = { 1, 0 },
  s = { 0, 1 }, sw = { -1, 0 }, nw = { -1, -1 },
}

-- Level 3 blames the script that called the grid, which is where the slip is.
local function look_up(steps, direction)
  local step = steps[string.lower(tostring(direction))]
  if not step then
    error("'" .. tostring(direction) .. "' is not a direction on this kind of board", 3)
  end
  return step
end

local function letters_of(column)
  local letters = ""
  while column > 0 do
    letters = string.char(BEFORE_A + (column - 1) % LETTERS + 1) .. letters
    column = math.floor((column - 1) / LETTERS)
  end
  return letters
end

for column = 1, LONGEST_SIDE do
  column_letters[column], names_by_column[column] = letters_of(column), {}
end

---The name of a cell: grid.name(2, 3) is "b3".
---@param column integer From 1.
---@param row integer From 1.
---@return string
function grid.name(column, row)
  local names = names_by_column[column]
  local name = names and names[row]
  if name then
    return name
  elseif names and column_letters[row] then
    name = column_letters[column] .. row
    names[row] = name
    return name
  end
  return letters_of(column) .. row
end

---Where a cell is: grid.parse("b3") is 2, 3. Letter case does not matter; a bad name is an error.
---@param name string
---@return integer column
---@return integer row
function grid.parse(name)
  local column = columns[name]
  if column then
    return column, rows[name]
  end
  if type(name) == "string" then
    -- A guess from its first four bytes, which is kept if it gives the name back.
    local first, second, third, fourth = string.byte(name .. "    ", 1, 4)
    column = first - BEFORE_A
    if second > BEFORE_A then
      column, second, third = column * LETTERS + second - BEFORE_A, third, fourth
    end
    local row = third >= ZERO and (second - ZERO) * 10 + third - ZERO or second - ZERO
    if column_letters[column] and column_letters[row] and column_letters[column] .. row == name then
      columns[name], rows[name] = column, row
      return column, row
    end
  end
  local letters, digits = string.match(string.lower(tostring(name)), "^([a-z]+)([1-9]%d*)$")
  if not letters then
    error("'" .. tostring(name) .. "' is not a cell name such as 'b3'", 2)
  end
  column = 0
  for i = 1, #letters do
    column = column * LETTERS + string.byte(letters, i) - BEFORE_A
  end
  return column, tonumber(digits) --[[@as integer]]
end

local name_of, parse = grid.name, grid.parse

---The cell dx to the right and dy down, or nil off the board. Holes and walls are not considered.
---@param board cavein.grid.Board
---@param name string
---@param dx integer
---@param dy integer
---@return string?
function grid.offset(board, name, dx, dy)
  local column, row = parse(name)
  column, row = column + dx, row + dy
  if column < 1 or column > board.columns or row < 1 or row > board.rows then
    return nil
  end
  return name_of(column, row)
end

---The next cell on a square board, or nil off the board.
---@param board cavein.grid.Board
---@param name string
---@param direction string One of n, ne, e, se, s, sw, w, nw.
---@return string?
function grid.step(board, name, direction)
  local step = SQUARE_STEPS[direction] or look_up(SQUARE_STEPS, direction)
  return grid.offset(board, name, step[1], step[2])
end

---The next room on a board of flat-topped hexagons, or nil off the board.
---@param board cavein.grid.Board
---@param name string
---@param direction string One of n, ne, se, s, sw, nw.
---@return string?
function grid.hex_step(board, name, direction)
  local step = HEX_STEPS[direction] or look_up(HEX_STEPS, direction)
  local dx, dy, column = step[1], step[2], parse(name)
  if dx ~= 0 and column % 2 == 0 then
    dy = dy + 1
  end
  return grid.offset(board, name, dx, dy)
end

-- Axial coordinates undo the zigzag of the rows, so that distance is plain arithmetic.
local function axial(name)
  local column, row = grid.parse(name)
  return column, row - math.floor((column - 1) / 2)
end

---The fewest hexagonal steps between two rooms, with nothing in the way.
---@param a string
---@param b string
---@return integer
function grid.hex_distance(a, b)
  local aq, ar = axial(a)
  local bq, br = axial(b)
  local dq, dr = aq - bq, ar - br
  return math.max(math.abs(dq), math.abs(dr), math.abs(dq + dr))
end

---Every name on the board, row by row.
---@param board cavein.grid.Board
---@return string[]
function grid.cells(board)
  local names = {}
  for row = 1, board.rows do
    for column = 1, board.columns do
      names[#names + 1] = grid.name(column, row)
    end
  end
  return names
end

return grid
