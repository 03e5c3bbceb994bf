-- What once fell off a cliff: unequal costs, a limit that is not reached, a script from both ends, a game loop.
local R = require "recursion"

local function ball_with_dear_hops()
  local start = R.load("ball").start
  return R.puzzle {
    start = start, goal = (start:gsub("[FT]", { F = "T", T = "F" })), along = { "right", "down" },
    rules = { "F_ -> _F", { "FT_ -> _TF", cost = 2 }, "_T -> T_", { "_FT -> TF_", cost = 2 } },
  }
end

local function slowest_step()
  local clock = require("luv").hrtime
  local search <close> = R.load("sliding", { width = 4, height = 3 }):search "census"
  local slowest = 0
  repeat
    local before = clock()
    local result = search:step(1000)
    slowest = math.max(slowest, clock() - before)
  until result
  return math.ceil(slowest / 1000)
end

return {
  {
    name = "ball-costs", title = "least cost of Ball's 5 by 5 square with hops at cost 2", threaded = true,
    ask = function(options) return ball_with_dear_hops():solve(options).cost end,
    targets = { threads = 1, within = { "ball-solve", 3 } },
  },
  {
    name = "ball-count", title = "count of the solutions of Ball's 5 by 5 square, under a depth limit of 1,000",
    ask = function() return R.load("ball"):count { max_depth = 1000 }.count end,
    targets = { mib = 48 },
  },
  {
    name = "hanoi", title = "shortest solution of 12 discs on 4 pegs, scripted and reversible",
    ask = function() return R.load("hanoi", { discs = 12, pegs = 4 }):solve().length end,
    targets = { seconds = 10 },
  },
  {
    name = "game-loop", title = "census of the 4 by 3 sliding board by step(1000): microseconds of the slowest step",
    ask = slowest_step,
    targets = { answer = 16000 },
  },
}
