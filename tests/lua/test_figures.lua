-- The known figures of the catalogue's puzzles. Those with no source named were computed by two separate programs.
local lu = require "luaunit"
local R = require "recursion"

local tests = {}

local function series(last, figure)
  local list = {}
  for n = 1, last do list[n] = figure(n) end
  return list
end

-- The length of a shortest solution, which must also replay.
local function shortest(puzzle)
  local result = puzzle:solve()
  lu.assertTrue(puzzle:verify(result:positions()))
  return result.length
end

local function shortest_solutions(puzzle)
  return puzzle:count { shortest = true }.count
end

-- Ball, Mathematical Recreations and Essays; OEIS A005563.
function tests.test_frogs_take_mn_plus_m_plus_n_moves()
  for m = 1, 6 do
    for n = 1, 6 do
      local puzzle = R.load("frogs", { frogs = m, toads = n })
      lu.assertEquals(shortest(puzzle), m * n + m + n)
      lu.assertEquals(puzzle:solve { method = "dfs" }.length, m * n + m + n)
    end
  end
end

function tests.test_one_frog_has_fibonacci_many_solutions()
  local counts = series(6, function(n) return R.load("frogs", { frogs = 1, toads = n }):count().count end)
  lu.assertEquals(counts, { 2, 3, 5, 8, 13, 21 })
end

function tests.test_equal_teams()
  for n, states in ipairs { 6, 23, 72, 195, 476, 1089 } do
    local puzzle = R.load("frogs", { frogs = n, toads = n })
    lu.assertEquals(puzzle:census().states, states)
    lu.assertEquals(puzzle:count().count, 2)
  end
end

function tests.test_two_gaps()
  local puzzle = R.load("frogs", { gaps = 2 })
  lu.assertEquals(shortest(puzzle), 18)
  lu.assertEquals(shortest_solutions(puzzle), 3088)
  lu.assertEquals(puzzle:count().count, 3446284)
  lu.assertEquals(puzzle:census().states, 413)
  lu.assertEquals(shortest(R.load("frogs", { gaps = 2, over = "other" })), 21)
end

function tests.test_three_gaps()
  local puzzle = R.load("frogs", { frogs = 5, toads = 5, gaps = 3 })
  lu.assertEquals(shortest(puzzle), 45)
  lu.assertEquals(puzzle:census().states, 40204)
  lu.assertEquals(tostring(puzzle:count().count), "271265444390953845968826068")
end

-- The 46 moves are Dudeney's.
function tests.test_fore_and_aft()
  lu.assertEquals(R.load("fore_and_aft").start, "FFF##/FFF##/FF_TT/##TTT/##TTT")
  for over, count in pairs { other = 9904, any = 102516 } do
    local puzzle = R.load("fore_and_aft", { over = over })
    lu.assertEquals(shortest(puzzle), 46)
    lu.assertEquals(puzzle:census().states, 133864)
    lu.assertEquals(shortest_solutions(puzzle), count)
  end
end

-- Dudeney, Amusements in Mathematics, 214, whose solution covers any number of frogs.
function tests.test_six_frogs()
  lu.assertEquals(shortest(R.load "six_frogs"), 21)
  for n = 3, 8 do
    lu.assertEquals(shortest(R.load("six_frogs", { frogs = n })), n * (n + 1) // 2 + (n % 2 == 1 and n - 4 or 0))
  end
end

-- Dudeney, Amusements in Mathematics, 341.
function tests.test_knights()
  lu.assertEquals(shortest(R.load "knights"), 16)
  lu.assertEquals(R.load("knights"):census().states, 280)
end

-- The solutions are from durangobill.com.
function tests.test_triangle_pegs()
  lu.assertEquals(R.load("triangle_pegs"):count().count, 29760)
  lu.assertEquals(R.load("triangle_pegs"):census().states, 3016)
  for hole, count in pairs { [2] = 14880, [4] = 85258, [5] = 1550 } do
    lu.assertEquals(R.load("triangle_pegs", { hole = hole }):count().count, count)
  end
end

-- OEIS A112737.
function tests.test_first_layers_of_english_pegs()
  lu.assertEquals(R.load("english_pegs"):census { symmetry = true, max_depth = 6 }.layers, { 1, 1, 2, 8, 39, 171, 719 })
end

-- OEIS A089473.
function tests.test_eight_puzzle()
  local census = R.load("sliding"):census()
  lu.assertEquals(census.states, 181440)
  lu.assertEquals({ table.unpack(census.layers, 1, 8) }, { 1, 2, 4, 8, 16, 20, 39, 62 })
  lu.assertEquals({ table.unpack(census.layers, 30) }, { 760, 221, 2 })
  lu.assertEquals(shortest(R.load("sliding", { start = "867/254/3_1" })), 31)
end

-- Four pegs: OEIS A007664.
function tests.test_hanoi()
  for discs = 1, 7 do
    local puzzle = R.load("hanoi", { discs = discs })
    lu.assertEquals(shortest(puzzle), 2 ^ discs - 1)
    lu.assertEquals(puzzle:census().states, 3 ^ discs)
  end
  local lengths = series(7, function(discs) return shortest(R.load("hanoi", { discs = discs, pegs = 4 })) end)
  lu.assertEquals(lengths, { 1, 3, 5, 9, 13, 17, 25 })
end

-- OEIS A356480.
function tests.test_missionaries()
  lu.assertEquals(shortest(R.load "missionaries"), 11)
  lu.assertEquals(shortest_solutions(R.load "missionaries"), 4)
  lu.assertEquals(R.load("missionaries", { missionaries = 4, cannibals = 4 }):solve().status, "unsolvable")
  lu.assertEquals(shortest(R.load("missionaries", { missionaries = 5, cannibals = 5, boat = 3 })), 11)
end

function tests.test_jugs()
  lu.assertEquals(shortest(R.load "jugs"), 7)
  lu.assertEquals(R.load("jugs"):census().states, 16)
end

-- Gardner gave the 81 moves; the 90 straight moves and 116 steps are as well known.
function tests.test_klotski()
  for count, length in pairs { moves = 81, straight = 90, steps = 116 } do
    local puzzle = R.load("klotski", { count = count })
    lu.assertEquals({ shortest(puzzle), puzzle:census().states }, { length, 25955 })
  end
  lu.assertEquals(shortest_solutions(R.load "klotski"), 256)
  local folded = R.load("klotski"):census { symmetry = true }
  lu.assertEquals({ folded.symmetries, folded.states }, { 2, 13011 })
end

-- Michael Fogleman's database.
function tests.test_rush_hour()
  lu.assertEquals({ shortest(R.load "rush_hour"), R.load("rush_hour"):census().states }, { 51, 4780 })
  lu.assertEquals(shortest(R.load("rush_hour", { count = "steps" })), 81)
  local walled = R.load("rush_hour", { board = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM" })
  lu.assertEquals({ shortest(walled), walled:census().states }, { 60, 2332 })
end

-- OEIS A127500.
function tests.test_triangle_pegs_in_runs()
  lu.assertEquals(shortest(R.load("triangle_pegs", { size = 4, hole = 2, chain = true })), 5)
  lu.assertEquals(shortest(R.load("triangle_pegs", { size = 5, hole = 4, chain = true })), 9)
  lu.assertEquals(shortest(R.load("triangle_pegs", { size = 6, hole = 2, chain = true })), 9)
end

-- David Skinner's Microban 1.
function tests.test_sokoban()
  lu.assertEquals(R.load("sokoban").start, "__##/__##/$@__/__$_/__##")
  lu.assertEquals(shortest(R.load "sokoban"), 33)
  local pushes = R.load("sokoban", { count = "pushes" }):solve()
  lu.assertEquals({ pushes.cost, pushes.length }, { 8, 33 })
end

function tests.test_lights_out()
  local presses = series(4, function(size) return shortest(R.load("lights_out", { size = size })) end)
  lu.assertEquals(presses, { 1, 4, 5, 4 })
  lu.assertEquals(R.load("lights_out", { start = "o___/____/____/____" }):solve().status, "unsolvable")
end

-- OEIS A058986. Every stack is like any other, so the farthest from one is as far as any can be.
function tests.test_pancakes()
  local farthest = series(8, function(n) return #R.load("pancakes", { size = n + 1 }):census().layers - 1 end)
  lu.assertEquals(farthest, { 1, 3, 4, 5, 7, 8, 9, 10 })
end

return tests
