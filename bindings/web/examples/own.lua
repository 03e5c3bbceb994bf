-- Write your own function here. Type its arguments below,
-- and press Trace.
local function factorial(n)
  if n <= 1 then return 1 end
  return n * factorial(n - 1)
end

return factorial
