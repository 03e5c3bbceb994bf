-- Random mixtures of every way to make and leave a call, against the story that each should tell.
local lu = require "luaunit"
local support = require "tests.support"
local trace_support = require "tests.trace_support"

local T = {}

local plans -- for each call, by number: how it makes each of its own calls, and how it ends

local function helper(f, ...) return f(...) end
local function ignore() end
local guard = setmetatable({}, { __close = ignore })
local loose_guard = setmetatable({}, { __close = function(...) return ... end })
local CALLABLE = { __call = function(self, n) return (self[1](n)) end }

local WAYS = {
  function(f, n) f(n) end,
  helper,
  function(f, n) local _ <close> = guard; f(n) end,
  function(f, n) setmetatable({ f }, CALLABLE)(n) end,
  function(f, n) local _ <close> = loose_guard; f(n) end,
  function(f, n) string.gsub("x", ".", function() f(n) end) end,
}

local CATCHERS = {
  pcall,
  function(f, n) return xpcall(f, function(problem) return problem end, n) end,
  function(f, n) return pcall(pcall, WAYS[3], f, n) end,
  function(f, n) return pcall(WAYS[6], f, n) end,
}

local function run(n, ...) -- luacheck: ignore (a vararg function's frame is laid out differently)
  local plan = plans[n]
  for _, call in ipairs(plan) do call.way(run, call.n) end
  if plan.raises then error("E" .. n, 0) end
  if plan.tail and n % 2 == 0 then return run(plan.tail) end
  if plan.tail then return helper(run, plan.tail) end
  return n
end

-- Plans a call, adds its events to `words`, and returns its number and its last word.
local function invent(words, depth)
  local plan, n, ending = {}, #plans + 1, nil
  plans[n], words[#words + 1] = plan, ("run(%d)"):format(n)
  for i = 1, math.random(0, depth) do
    local is_caught = math.random(2) == 1
    local ways = is_caught and CATCHERS or WAYS
    local callee, last = invent(words, depth - 1)
    plan[i] = { way = ways[math.random(#ways)], n = callee }
    ending = not is_caught and last:match "^!.*"
    if ending then break end
  end
  local choice = math.random(4)
  if not ending and choice == 1 then plan.raises, ending = true, "!E" .. n end
  if not ending and choice == 2 and depth > 0 then plan.tail, ending = invent(words, depth - 1) end
  words[#words + 1] = ending or "=" .. n
  return n, words[#words]
end

function T.test_every_mixture_gives_its_own_story()
  math.randomseed(11)
  for _ = 1, support.cases(300) do
    local words = {}
    plans = {}
    invent(words, 4)
    lu.assertEquals(trace_support.story(run, 1), table.concat(words, " "))
    lu.assertEquals(trace_support.story_with({ lines = true }, run, 1):gsub(" @%d+", ""), table.concat(words, " "))
  end
end

return T
