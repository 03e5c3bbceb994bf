-- Exercises 4(b) and 4(c). Run this with `lua solver.lua`.

-- Your helpers: board.is_win(state), board.move(state, i) and the rest.
local board = require "solver_mod"

-- Whether the game can be won from this state. If so, it prints the solution, backwards.
local function solvable(state)
  error("solvable is not written yet")
end

-- The program goes here. io.read("n") reads a number.
