-- luacheck: globals love

---@param settings table
function love.conf(settings)
  settings.window.width, settings.window.height = 1280, 800
end
