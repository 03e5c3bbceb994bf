-- A small scenario to change into your own. Each student hands in gcd.lua and trace.txt:
--
--   1. Write a recursive gcd(a, b), by Euclid's method.
--   2. Trace the function below by hand, for gcd(48, 18).
--
-- Mark the two students in the folder `class` with:
--
--   recursion test cases.lua --class class --feedback feedback

local function gcd(a, b)
  if b == 0 then
    return a
  end
  return gcd(b, a % b)
end

---@param random function works as math.random, but gives every student the same numbers
---@return integer[] arguments
local function with_a_common_factor(random)
  local factor = random(12)
  return { factor * random(50), factor * random(50) }
end

return {
  -- One call, and its answer.
  { part = "code", file = "gcd.lua", call = "gcd", args = { 84, 36 }, returns = 12, marks = 1 },
  { part = "code", file = "gcd.lua", call = "gcd", args = { 7, 0 }, returns = 7, marks = 1,
    hint = "Every number divides 0." },

  -- Fifty calls, compared with your own function.
  { part = "code", name = "any numbers", file = "gcd.lua", call = "gcd", like = gcd, inputs = with_a_common_factor,
    marks = 2 },

  -- How the answer was reached. The student is not shown these arguments.
  { part = "code", name = "recursive, and quick", file = "gcd.lua", call = "gcd", args = { 1000010, 30 },
    like = gcd, recursive = true, max_calls = 100, hidden = true, marks = 2,
    hint = "A remainder gets there in fewer calls than subtraction does." },

  -- A trace of your own function, marked line by line. One slip in an argument costs one line, and not all that follow.
  { part = "trace", trace = gcd, args = { 48, 18 }, written_trace = "trace.txt", follow_through = true, marks = 4 },
}
