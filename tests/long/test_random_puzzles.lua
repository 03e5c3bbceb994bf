-- Many more random puzzles than `make test` tries, and larger ones.
local agreement = require "tests.random.agreement"
local guided = require "tests.random.guided"

local tests = agreement.tests(1001, 1300, 300)
for name, test in pairs(agreement.tests(2001, 2030, 5000)) do tests[name] = test end
tests.test_guides_up_to_300_positions = guided.test(1001, 1100, 300)
tests.test_guides_up_to_5000_positions = guided.test(2001, 2015, 5000)
return tests
