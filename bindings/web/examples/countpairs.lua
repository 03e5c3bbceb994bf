-- The pairs of equal characters side by side,
-- with no character in two pairs.
local function countpairs(s)
  if #s < 2 then return 0 end
  if s:sub(1, 1) == s:sub(2, 2) then
    return 1 + countpairs(s:sub(3))
  end
  return countpairs(s:sub(2))
end

return countpairs
