-- Chains, slides and blocks.
local R = require "recursion"

local function shortest(name, parameters)
  return function(options) return R.load(name, parameters):solve(options).length end
end

return {
  {
    name = "peg-runs", title = "fewest runs of jumps in English pegs", ask = shortest("english_pegs", { chain = true }),
    targets = { within = { "W3", 8 }, mib = 1024 },
  },
  {
    name = "ricochet", title = "fewest slides of Ricochet Robots", ask = shortest "ricochet",
    cpp = "ricochet", targets = { cpp = 1 },
  },
  { name = "klotski", title = "Klotski, defined and solved", ask = shortest "klotski", targets = { seconds = 0.02 } },
  {
    name = "rush-hour", title = "Rush Hour, defined and solved", ask = shortest "rush_hour",
    targets = { seconds = 0.02 },
  },
}
