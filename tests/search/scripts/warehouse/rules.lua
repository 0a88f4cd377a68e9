local grid = require("lib/grid")

local hooks = {}

local function is_goal(level, name)
  local kind = level.cells[name]
  return kind == "goal" or kind == "box_on_goal" or kind == "start_on_goal"
end

local function is_open(level, name)
  return name ~= nil and level.cells[name] ~= "wall"
end

function hooks.setup(level)
  local state = { boxes = {} }
  for _, name in ipairs(level.names) do
    local kind = level.cells[name]
    if kind == "box" or kind == "box_on_goal" then
      state.boxes[name] = true
    elseif kind == "start" or kind == "start_on_goal" then
      state.player = name
    end
  end
  return state
end

function hooks.moves(state, level)
  local moves = {}
  for _, direction in ipairs(grid.SQUARE_DIRECTIONS) do
    local to = grid.step(level, state.player, direction)
    if is_open(level, to) then
      local beyond = state.boxes[to] and grid.step(level, to, direction)
      if not state.boxes[to] or is_open(level, beyond) and not state.boxes[beyond] then
        table.insert(moves, direction)
      end
    end
  end
  return moves
end

function hooks.play(state, move, level)
  local to = grid.step(level, state.player, move)
  local events = { { kind = "step", piece = "player", from = state.player, at = to } }
  if state.boxes[to] then
    state.boxes[to] = nil
    state.boxes[grid.step(level, to, move)] = true
  end
  state.player = to
  return state, events
end

function hooks.result(state, level)
  for name in pairs(state.boxes) do
    if not is_goal(level, name) then
      return nil
    end
  end
  return "won"
end

function hooks.view(state)
  return { pieces = { { kind = "player", at = state.player } } }
end

return hooks
