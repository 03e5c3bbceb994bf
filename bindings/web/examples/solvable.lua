-- Whether frogs and toads can change places from here,
-- found by trying each move in turn.
local MOVES = {
  { "F_", "_F" }, { "F([FT])_", "_%1F" },
  { "_T", "T_" }, { "_([FT])T", "T%1_" },
}

local function solvable(row)
  if row:find "^T*_F*$" then return true end
  for _, move in ipairs(MOVES) do
    local after, found = row:gsub(move[1], move[2])
    if found > 0 and solvable(after) then return true end
  end
  return false
end

return solvable
