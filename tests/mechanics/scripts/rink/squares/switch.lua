-- The first pit in reading order freezes over.
---@type cavein.CellHooks
return {
  enter = function(_, board)
    return { restore = board:find("pit")[1] }
  end,
}
