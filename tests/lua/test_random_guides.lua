-- Seeded random puzzles, on which no guide may give too high a bound, or change an answer.
local guided = require "tests.random.guided"
local support = require "tests.support"

return { test_guides_are_sound = guided.test(1, support.cases(6), 150) }
