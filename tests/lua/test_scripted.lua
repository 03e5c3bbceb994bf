-- Scripted puzzles: what a state may be, and callbacks that misbehave.
local lu = require "luaunit"
local R = require "recursion"
local support = require "tests.support"

local T = {}

local function no_moves() end

local function counter(goal, changes)
  local definition = { start = 0, goal = goal, moves = function(n, emit) emit(n + 1) end }
  for key, value in pairs(changes or {}) do definition[key] = value end
  return R.puzzle(definition)
end

local STATES = {
  0, 1, -1, 127, 128, 255, 256, 1 << 48, 1 << 56, math.maxinteger, math.mininteger, 0.5, math.huge,
  "", "0", "\0", "\x81\1", "\xA3\xA5", "seven77", "eight888", ("x"):rep(65536),
  {}, { {} }, { 0 }, { "" }, { false }, { 1, 2 }, { [1] = 1, [3] = 2 }, { [0] = 1 }, { a = 1, b = { true, -300, 1.5 } },
  { ("y"):rep(63), ("y"):rep(64), [("k"):rep(200)] = 1, [true] = false, [2.5] = { x = { y = 1 }, z = 2 } },
}

function T.test_a_state_comes_back_as_it_went_in_and_equals_no_other()
  local p = R.puzzle {
    start = "start",
    moves = function(_, emit)
      for _, state in ipairs(STATES) do emit(state) end
    end,
  }
  local moves = p:moves "start"
  lu.assertEquals(#moves, #STATES)
  for i, move in ipairs(moves) do lu.assertEquals(move.position, STATES[i]) end
  lu.assertEquals(p:census().layers, { 1, #STATES })
end

function T.test_states_are_compared_by_value()
  local forwards, backwards = {}, {}
  for i = 1, 100 do forwards["k" .. i], backwards["k" .. 101 - i] = i, 101.0 - i end
  forwards[1], forwards[2], backwards[2], backwards[1] = "a", "b", "b", "a"
  lu.assertTrue(R.puzzle { start = 0, goal = forwards, moves = no_moves }:is_goal(backwards))
  lu.assertEquals(counter(3.0):solve().length, 3)
end

function T.test_what_is_no_state_is_refused()
  local cycle, deep = {}, {}
  cycle[1] = { cycle }
  for _ = 1, 31 do deep = { deep } end
  lu.assertEquals(R.puzzle { start = deep, moves = no_moves }.start, deep)
  for message, state in pairs {
    NaN = { 0 / 0 }, cycle = cycle, ["holds a function"] = { print }, metatable = setmetatable({}, {}),
    ["32 tables deep"] = { deep }, ["64 KiB"] = ("x"):rep(65537), ["table as a key"] = { [{}] = 1 },
    ["not a boolean"] = true,
  } do
    lu.assertErrorMsgContains(message, R.puzzle, { start = state, moves = no_moves })
    local p = counter(1, { moves = function(_, emit) emit(state) end })
    lu.assertErrorMsgMatches("[^\n]*test_scripted.lua:%d+: [^\n]*" .. message .. ".*", p.solve, p)
  end
end

function T.test_emit_copies_and_each_callback_has_its_own_copy()
  local function spoil(state) state[1] = -1 end
  local p = R.puzzle {
    start = { 0 },
    goals = { spoil, function(state) return state[1] == 4 end },
    moves = function(state, emit)
      for _ = 1, 2 do
        state[1] = state[1] + 1
        emit(state)
      end
    end,
  }
  spoil(p.start)
  lu.assertEquals(p:solve():positions(), { { 0 }, { 2 }, { 4 } })
end

function T.test_emit_checks_its_name_and_cost_and_cannot_be_kept()
  local kept
  local p = counter(1, { moves = function(_, emit) kept = emit end })
  p:solve()
  lu.assertErrorMsgContains("only while the moves function", kept, 1)
  for message, arguments in pairs { ["cost must be a whole number"] = { 1, "a", 1.5 }, ["name must be"] = { 1, {} } } do
    p = counter(1, { moves = function(_, emit) emit(table.unpack(arguments)) end })
    lu.assertErrorMsgContains(message, p.solve, p)
  end
end

function T.test_format()
  lu.assertEquals(counter(1):format { 1, "a", n = { true }, [5] = 2 }, '{1, "a", [5] = 2, n = {true}}')
  lu.assertEquals(counter(1, { format = function(n) return ("*"):rep(n) end }):format(3), "***")
end

local QUESTIONS = {
  shortest = function(p) return p:solve().length end,
  dfs = function(p) return p:solve { method = "dfs" }.length end,
  ida = function(p) return p:solve { method = "ida" }.length end,
  count = function(p) return p:count().count end,
  count_shortest = function(p) return p:count { shortest = true }.count end,
  census = function(p) return p:census().states end,
  analyse = function(p) return p:analyse():distance(0) end,
  solutions = function(p) return p:solutions()().length end,
}

local function chain(length, each)
  return counter(length, {
    moves = function(n, emit)
      if n < length then emit(n + 1) end
      if each then each(n) end
    end,
  })
end

function T.test_a_chain_of_a_million_overflows_nothing()
  local length = support.cases(1000000)
  local expected = { count = 1, count_shortest = 1, census = length + 1 }
  for name, ask in pairs(QUESTIONS) do lu.assertEquals(ask(chain(length)), expected[name] or length, name) end
end

function T.test_an_error_in_a_callback_reaches_the_caller_with_its_traceback()
  local function faulty_helper() error "boom" end
  local object = {}
  for name, ask in pairs(QUESTIONS) do
    local _, problem = pcall(ask, chain(9, function(n) if n == 5 then faulty_helper() end end))
    lu.assertStrMatches(problem, ".*boom\nstack traceback:.*faulty_helper.*", nil, nil, name)
    lu.assertIs(select(2, pcall(ask, chain(9, function() error(object) end))), object)
  end
  local p = counter(faulty_helper)
  lu.assertErrorMsgContains("boom", p.solve, p)
end

function T.test_a_heuristic_is_any_number_and_infinity_prunes()
  local function with(heuristic) return counter(3, { heuristic = heuristic }) end
  for _, method in ipairs { "shortest", "ida" } do
    lu.assertEquals(with(function(n) return 2.5 - n end):solve { method = method }.length, 3)
    lu.assertEquals(with(function() return math.huge end):solve { method = method }.status, "unsolvable")
    lu.assertErrorMsgContains("must return a number, not nil", function() with(no_moves):solve { method = method } end)
  end
end

function T.test_a_callback_may_not_yield()
  for _, ask in pairs(QUESTIONS) do
    lu.assertErrorMsgContains("yield", coroutine.wrap(ask), chain(9, coroutine.yield))
  end
end

function T.test_a_callback_may_start_other_searches_even_of_its_own_puzzle()
  local p, inner
  p = counter(6, {
    moves = function(n, emit)
      if n == 2 then inner = p:solve { from = 3 }.length + coroutine.wrap(QUESTIONS.count)(chain(4)) end
      emit(n + 1)
    end,
  })
  lu.assertEquals({ p:solve().length, inner }, { 6, 4 })
end

function T.test_endless_nesting_is_an_error()
  local p
  p = counter(1, { moves = function() p:solve() end })
  lu.assertErrorMsgContains("overflow", p.solve, p)
end

function T.test_a_callback_may_close_its_own_search_but_not_step_it()
  local search
  search = chain(1000, function()
    search:close()
    collectgarbage()
  end):search "solve"
  lu.assertEquals(search:step(1000).reason, "cancelled")
  lu.assertErrorMsgContains("closed", search.step, search, 1)
  search = chain(9, function() search:step(1) end):search "census"
  lu.assertErrorMsgContains("already running", search.step, search, 9)
  lu.assertErrorMsgContains("closed", search.step, search, 1)
end

function T.test_moves_that_change_their_mind_are_reported()
  local stride = 1
  local solution = counter(2, { moves = function(n, emit) emit(n + stride) end }):solve()
  stride = 5
  lu.assertErrorMsgContains("must give the same moves", solution.positions, solution)
end

function T.test_ida_keeps_only_its_path()
  local p = R.puzzle {
    start = ("-"):rep(100),
    goal = ("-"):rep(100) .. ("b"):rep(14),
    moves = function(text, emit)
      emit(text .. "a")
      emit(text .. "b")
    end,
  }
  lu.assertEquals(p:solve { method = "ida", max_memory = 100000 }.length, 14)
  lu.assertEquals(p:solve { max_memory = 100000 }.reason, "memory")
end

function T.test_questions_that_have_answers_in_an_endless_space()
  local p = counter(4, { moves = function(n, emit) emit(n + 1); emit(n + 2); emit(n - 1) end })
  lu.assertEquals(p:count { shortest = true }.count, 1)
  lu.assertEquals(p:solutions { shortest = true }():positions(), { 0, 2, 4 })
  lu.assertEquals(p:solutions()():positions(), { 0, 1, 2, 3, 4 })
end

function T.test_free_moves_count_only_to_break_ties()
  local edges = { { [2] = 0, [3] = 0, [5] = 1 }, { [1] = 0, [3] = 0 }, { [2] = 0, [4] = 0, [6] = 1 }, { [6] = 1 },
    { [6] = 0 }, {} }
  local p = counter(6, { start = 1, moves = function(n, emit)
    for to = 1, 6 do
      if edges[n][to] then emit(to, nil, edges[n][to]) end
    end
  end })
  for _, method in ipairs { "shortest", "ida" } do
    local result = p:solve { method = method }
    lu.assertEquals({ result.cost, result.length }, { 1, 2 }, method)
  end
  lu.assertEquals({ p:count { shortest = true }.count, p:count().infinite }, { 2, true })
end

-- Flips one of 16 bits, the higher at the greater cost.
local function flip(n, emit)
  for bit = 0, 15 do emit(n ~ 1 << bit, nil, 2 + bit // 8) end
end

function T.test_a_reversible_puzzle_is_searched_from_both_ends()
  local plain, promised = counter(0x0F0F, { moves = flip }), counter(0x0F0F, { moves = flip, reversible = true })
  local slow, fast = plain:solve(), promised:solve { max_depth = 100 }
  lu.assertEquals({ fast.cost, promised:verify(fast:positions()) }, { slow.cost, true })
  lu.assertTrue(fast.visited < slow.visited / 3)
  lu.assertEquals(promised:count { shortest = true }.count, 40320)
end

function T.test_a_broken_promise_is_an_error_and_never_unsolvable()
  for message, moves in pairs {
    ["cannot be undone"] = function(n, emit) emit(n + 1) end,
    ["costs 1 is undone by one that costs 2"] = function(n, emit) emit(n + 1); emit(n - 1, nil, 2) end,
    ["says that it is reversible"] = function(n, emit) if n ~= 9 then emit(n + 1); emit(n - 1) end end,
  } do
    local p = counter(9, { moves = moves, reversible = true })
    lu.assertErrorMsgContains(message, p.solve, p)
  end
  -- Far beyond the moves that are all checked, one can be made only backwards.
  for wall = 5000, 5003 do
    local p = counter(9000, { reversible = true, moves = function(n, emit)
      if n ~= wall then emit(n + 1) end
      if n > 0 then emit(n - 1) end
    end })
    local ok, result = pcall(p.solve, p)
    lu.assertTrue(ok and result.status == "unsolvable" or result:find "says that it is reversible" ~= nil)
  end
end

function T.test_a_count_is_exact_at_any_size()
  local p = counter(600, { moves = function(n, emit) if n < 600 then emit(n + 1); emit(n + 2) end end })
  lu.assertEquals(p:count().count * 2, R.population(601))
  lu.assertEquals(R.frogs_and_toads { frogs = 1, toads = 599 }:count().count * 2, R.population(601))
end

return T
