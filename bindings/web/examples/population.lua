-- The mongooses in month n: last month's, and a newborn
-- for each one that is old enough to breed.
local function population(n)
  if n == 0 then return 0 end
  if n <= 2 then return 2 end
  return population(n - 1) + population(n - 2)
end

return population
