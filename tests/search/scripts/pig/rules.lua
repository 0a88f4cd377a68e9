local hooks = {}

function hooks.setup()
  return { turn = 1, banked = { 0, 0 }, stake = 0, rolls = 0 }
end

function hooks.moves(state)
  return state.stake > 0 and { "roll", "hold" } or { "roll" }
end

function hooks.play(state, move)
  local die = move == "roll" and math.random(6)
  state.rolls = state.rolls + 1
  if die and die > 1 then
    state.stake = state.stake + die
  else
    state.banked[state.turn] = state.banked[state.turn] + (die and 0 or state.stake)
    state.stake, state.turn = 0, 3 - state.turn
  end
  return state
end

function hooks.result(state, level)
  return state.banked[state.turn] + state.stake >= level.values.target and state.turn
end

function hooks.view()
  return {}
end

return hooks
