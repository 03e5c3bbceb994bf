-- The generator that a case's `inputs` is given. It is apart from `math.random`, which a student may use or seed,
-- and gives the same numbers on every system and in every version of Lua. The method is SplitMix64.
local check = require "recursion.check"

---@param value any
---@return integer
local function whole(value)
  return math.tointeger(value) or check.reject(value, "random: a bound", "a whole number") --[[@as integer]]
end

---@return fun(m?: integer, n?: integer): number random which works as `math.random` does
return function()
  local state = 0
  local function next_bits()
    state = state + 0x9E3779B97F4A7C15
    local bits = (state ~ state >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ~ bits >> 27) * 0x94D049BB133111EB
    return bits ~ bits >> 31
  end

  return function(m, n)
    if m == nil then return (next_bits() >> 11) * 2.0 ^ -53 end
    if m == 0 and n == nil then return next_bits() end
    local low, high = n and whole(m) or 1, whole(n or m)
    if low > high then check.fail("random: the interval from %d to %d is empty", low, high) end
    local span, mask = high - low, 0
    while math.ult(mask, span) do mask = mask << 1 | 1 end
    while true do
      local offset = next_bits() & mask
      if not math.ult(span, offset) then return low + offset end
    end
  end
end
