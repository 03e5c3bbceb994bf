-- Exercise 1.

-- The number of mongooses in month n.
local function population(n)
  error("population is not written yet")
end

return { population = population }
