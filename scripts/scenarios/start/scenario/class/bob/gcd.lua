local function gcd(a, b)
  if a == b then return a end
  return a > b and gcd(a - b, b) or gcd(a, b - a)
end

print(gcd(48, 18))
