-- Three players take stalls in turn. Each has a secret row, and whoever takes the most in theirs wins.
local hooks = {}

function hooks.setup(level)
  local wants = { math.random(3), math.random(3), math.random(3) }
  wants[3] = (wants[3] + level.values.secret) % 3 + 1
  return { turn = 1, wants = wants, owners = {}, taken = 0 }
end

function hooks.hide(state, _, seat)
  for other = 1, 3 do
    if other ~= seat then
      state.wants[other] = 0
    end
  end
  return state
end

function hooks.guess(seen)
  for seat = 1, 3 do
    if seen.wants[seat] == 0 then
      seen.wants[seat] = math.random(3)
    end
  end
  return seen
end

function hooks.moves(state, level)
  local moves = {}
  for _, cell in ipairs(level.names) do
    if not state.owners[cell] then
      table.insert(moves, cell)
    end
  end
  return moves
end

function hooks.play(state, move)
  local seat = state.turn
  local events = { { kind = "take", at = move } }
  if tonumber(move:sub(2)) == state.wants[seat] then
    table.insert(events, { kind = "gloat", at = move, seen_by = { seat } })
  end
  state.owners[move], state.taken, state.turn = seat, state.taken + 1, seat % 3 + 1
  return state, events
end

function hooks.result(state)
  if state.taken < 9 then
    return nil
  end
  local counts, best = { 0, 0, 0 }, 3
  for cell, seat in pairs(state.owners) do
    counts[seat] = counts[seat] + (tonumber(cell:sub(2)) == state.wants[seat] and 1 or 0)
  end
  for seat = 2, 1, -1 do
    best = counts[seat] > counts[best] and seat or best
  end
  return best
end

function hooks.view(state, _, moment)
  local pieces = {}
  for cell, seat in pairs(state.owners) do
    table.insert(pieces, { kind = "p" .. seat, id = cell, at = cell })
  end
  local wanted = state.wants[moment.seat]
  local tally = { { label = "moves", value = moment.moves } }
  return { pieces = pieces, labels = wanted and { ["a" .. wanted] = "want" }, tally = tally }
end

return hooks
