-- The known figures that take more than a second or so.
local lu = require "luaunit"
local R = require "recursion"

local tests = {}

-- Ball's own method takes 48 moves.
function tests.test_balls_square()
  local puzzle = R.load "ball"
  local result = puzzle:solve()
  lu.assertEquals(result.length, 47)
  lu.assertTrue(puzzle:verify(result:positions()))
  lu.assertEquals(puzzle:count { shortest = true }.count, 304)
end

-- His method takes 120 moves on this board. The proof that 117 is the least is in `make bench`.
function tests.test_a_beam_on_balls_larger_square()
  local puzzle = R.load("ball", { size = 7 })
  local result = puzzle:solve { method = "beam" }
  lu.assertEquals(result.length, 117)
  lu.assertTrue(puzzle:verify(result:positions()))
end

-- Dudeney, Amusements in Mathematics, 215.
function tests.test_the_grasshopper()
  local puzzle = R.puzzle {
    start = "_123456789ABC", goal = "_CBA987654321", wrap = "x",
    rules = { "x_ -> _x", "x?_ -> _?x" }, along = "horizontal", where = { x = "?" },
  }
  lu.assertEquals(puzzle:solve().length, 44)
end

-- OEIS A112737.
function tests.test_english_pegs_up_to_symmetry()
  local census = R.load("english_pegs"):census { symmetry = true }
  lu.assertEquals({ census.states, census.symmetries, census.goals }, { 23475688, 8, 1 })
end

-- OEIS A335656.
function tests.test_english_pegs_in_all()
  lu.assertEquals(R.load("english_pegs"):census().states, 187636299)
end

-- durangobill.com.
function tests.test_solutions_of_english_pegs()
  lu.assertEquals(R.load("english_pegs"):count().count, 40861647040079968)
end

function tests.test_long_rows()
  lu.assertEquals(R.load("frogs", { frogs = 18, toads = 18 }):census().states, 6184413)
  lu.assertEquals(R.load("frogs", { frogs = 11, toads = 11, backward = true }):census().states, 16224936)
  lu.assertEquals(R.load("frogs", { frogs = 10000, toads = 10000 }):solve { method = "dfs" }.length, 100020000)
end

-- Dudeney, Amusements in Mathematics, 214.
function tests.test_eleven_numbered_frogs()
  lu.assertEquals(R.load("six_frogs", { frogs = 11 }):solve().length, 73)
end

-- Found by Bergholt, and proved by Beasley.
function tests.test_english_pegs_in_runs()
  local puzzle = R.load("english_pegs", { chain = true })
  local result = puzzle:solve()
  lu.assertEquals(result.length, 18)
  lu.assertTrue(puzzle:verify(result:positions()))
end

-- Michael Fogleman's hardest board.
function tests.test_ricochet_robots()
  local puzzle = R.load "ricochet"
  local result = puzzle:solve()
  lu.assertEquals(result.length, 25)
  lu.assertTrue(puzzle:verify(result:positions()))
end

function tests.test_lights_out()
  lu.assertEquals(R.load("lights_out"):solve().length, 15)
  local census = R.load("lights_out", { start = ("_____/"):rep(5) }):census()
  lu.assertEquals({ census.states, #census.layers - 1, census.layers[16] }, { 8388608, 15, 7350 })
end

-- OEIS A058986.
function tests.test_ten_pancakes()
  lu.assertEquals(#R.load("pancakes", { size = 10 }):census().layers - 1, 11)
end

return tests
