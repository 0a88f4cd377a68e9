-- Elgaé walks where he likes, so this is how he carries Tarumod there. A key must still take him on to the cookie.

---@type cavein.PowerHooks
return {
  use = function()
    return { swap = true }
  end,
}
