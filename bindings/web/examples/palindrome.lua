-- Whether the letters of s read the same both ways.
local function palindrome(s)
  if #s < 2 then return true end
  local first, last = s:sub(1, 1), s:sub(-1)
  if not first:find "%a" then return palindrome(s:sub(2)) end
  if not last:find "%a" then return palindrome(s:sub(1, -2)) end
  if first:lower() ~= last:lower() then return false end
  return palindrome(s:sub(2, -2))
end

return palindrome
