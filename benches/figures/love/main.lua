-- The baseline for the first picture: 300 outlined hexagons and 40 strings, in LÖVE.
-- luacheck: globals love

function love.draw()
  for index = 0, 299 do
    local column, row = index % 20, math.floor(index / 20)
    local x, y = 60 + column * 60, 40 + row * 50 + column % 2 * 25
    love.graphics.setColor(0.2 + column / 30, 0.4, 0.7)
    love.graphics.circle("fill", x, y, 28, 6)
    love.graphics.setColor(1, 1, 1)
    love.graphics.circle("line", x, y, 28, 6)
    if index < 40 then
      love.graphics.print(index, x - 8, y - 8)
    end
  end
end
