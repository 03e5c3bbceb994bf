-- The known figures of the catalogue's puzzles, as far as each takes no more than a moment.
-- Each puzzle's own file credits its source.
--
--   recursion test catalogue
local R = require "recursion"

---@param puzzle any
---@param expected integer
---@return function run a check on the number of shortest solutions
local function shortest_solutions(puzzle, expected)
  return function()
    local actual = puzzle:count { shortest = true }.count
    return actual == expected, ("expected %d shortest solutions, not %s"):format(expected, actual)
  end
end

local two_gaps = R.load("frogs", { gaps = 2 })
local fore_and_aft = R.load "fore_and_aft"

local cases = {
  { name = "frogs, 2 gaps", puzzle = two_gaps, shortest = 18, solutions = 3446284, states = 413 },
  { name = "frogs, 2 gaps: shortest solutions", run = shortest_solutions(two_gaps, 3088) },
  { name = "frogs, 2 gaps, over the other kind", puzzle = R.load("frogs", { gaps = 2, over = "other" }),
    shortest = 21 },
  { name = "frogs, 5+5, 3 gaps", puzzle = R.load("frogs", { frogs = 5, toads = 5, gaps = 3 }),
    shortest = 45, states = 40204, solutions = R.big "271265444390953845968826068" },
  { name = "fore and aft", puzzle = fore_and_aft, shortest = 46, states = 133864 },
  { name = "fore and aft: shortest solutions", run = shortest_solutions(fore_and_aft, 9904) },
  { name = "six frogs", puzzle = R.load "six_frogs", shortest = 21 },
  { name = "knights", puzzle = R.load "knights", shortest = 16, states = 280 },
  { name = "triangle pegs", puzzle = R.load "triangle_pegs", solutions = 29760, states = 3016 },
  { name = "8-puzzle", puzzle = R.load "sliding", states = 181440 },
  { name = "hanoi, 7 discs", puzzle = R.load("hanoi", { discs = 7 }), shortest = 127, states = 2187 },
  { name = "hanoi, 6 discs, 4 pegs", puzzle = R.load("hanoi", { discs = 6, pegs = 4 }), shortest = 17 },
  { name = "missionaries", puzzle = R.load "missionaries", shortest = 11 },
  { name = "missionaries: shortest solutions", run = shortest_solutions(R.load "missionaries", 4) },
  { name = "missionaries, 4+4", puzzle = R.load("missionaries", { missionaries = 4, cannibals = 4 }),
    solvable = false },
  { name = "klotski", puzzle = R.load "klotski", shortest = 81, states = 25955 },
  { name = "rush hour", puzzle = R.load "rush_hour", shortest = 51, states = 4780 },
  { name = "sokoban", puzzle = R.load "sokoban", shortest = 33 },
  { name = "lights out, 3 by 3", puzzle = R.load("lights_out", { size = 3 }), shortest = 5, states = 512 },
  { name = "pancakes", puzzle = R.load "pancakes", states = 40320 },
  { name = "jugs", puzzle = R.load "jugs", shortest = 7, states = 16 },
}

for n, states in ipairs { 6, 23, 72, 195, 476, 1089 } do
  cases[#cases + 1] = {
    name = ("frogs, %d+%d"):format(n, n),
    puzzle = R.load("frogs", { frogs = n, toads = n }),
    shortest = n * n + 2 * n, states = states, solutions = 2,
  }
end

for _, case in ipairs(cases) do case.max_seconds = 60 end -- these check answers, even on a slow machine

return cases
