-- Exercise 3.

-- How many pairs of equal characters stand side by side in s.
local function countpairs(s)
  error("countpairs is not written yet")
end

return { countpairs = countpairs }
