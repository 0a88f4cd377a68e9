-- A chosen ruin stands again.
---@type cavein.PowerHooks
return {
  targets = function(_, board)
    return board:find("ruin")
  end,
  use = function(here)
    return { restore = here.cell }
  end,
}
