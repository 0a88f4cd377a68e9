-- Elgaé and Tarumod change places.
---@type cavein.PowerHooks
return {
  use = function()
    return { swap = true }
  end,
}
