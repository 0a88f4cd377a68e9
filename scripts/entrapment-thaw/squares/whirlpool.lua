-- The two change places. Nothing falls in a swap, so the whirlpool can be used again.
---@type cavein.CellHooks
return {
  enter = function(_, board)
    if board:piece("opponent") then
      return { swap = true }
    end
  end,
}
