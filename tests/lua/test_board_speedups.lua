-- That a board's speed-ups are taken whatever the spelling, and change no answer on boards that are wider than
-- the random ones.
local lu = require "luaunit"
local R = require "recursion"
local search = require "recursion.search"

local T = {}

local FROG_RULES = { "F_ -> _F", "F?_ -> _?F", "_T -> T_", "_?T -> T?_" }

local function frogs(side, gap, rules)
  local f, t = ("F"):rep(side), ("T"):rep(side)
  return R.puzzle { start = f .. "_" .. t, goal = t .. gap .. f, rules = rules, where = { x = "F_", y = "T_" } }
end

function T.test_the_classic_frogs_are_known_however_they_are_spelled()
  local plain = frogs(22, "_", FROG_RULES):solve().visited
  lu.assertEquals(frogs(22, "*", FROG_RULES):solve { max_states = 1e4 }.visited, plain)
  local with_variables = { "x_ -> _x", "x?_ -> _?x", "_y -> y_", "_?y -> y?_" }
  lu.assertEquals(frogs(22, "_", with_variables):solve { max_states = 1e4 }.visited, plain)
end

function T.test_progress_is_proved_of_a_variable_that_may_be_empty()
  local p = frogs(15, "_", { "x_ -> _x", "x?_ -> _?x", "_y -> y_", "_?y -> y?_" })
  lu.assertEquals(p:census { threads = 1, max_memory = 2 << 20 }.states, 760788, "old layers are dropped")
end

function T.test_a_board_of_any_width_is_searched_from_both_ends()
  local function visited(padding)
    local rest = "/###/" .. ("z"):rep(padding)
    return R.puzzle {
      start = "867/254/3_1" .. rest, goal = "123/456/78_" .. rest,
      rules = { { "x_ -> _x", along = "orthogonal", where = { x = "12345678" } } },
    }:solve().visited
  end
  lu.assertTrue(visited(55) < 30000)
  lu.assertEquals({ visited(56), visited(500) }, { visited(55), visited(55) })
end

local function picture(side, pieces, rest)
  local rows = {}
  for square = 1, side * side do rows[square] = (pieces[square] or rest) .. (square % side == 0 and "/" or "") end
  return table.concat(rows)
end

function T.test_a_few_pieces_on_a_large_board_take_little_memory()
  local p = R.puzzle { start = picture(20, { "a", "b" }, "_"), rules = { "a_ -> _a", "b_ -> _b" }, along = "knight" }
  lu.assertEquals(p:census { threads = 1, max_memory = 2 << 20 }.states, 400 * 399)
  local analysis = R.puzzle {
    start = picture(20, { "a" }, "_"), goal = picture(20, { [3] = "a" }, "*"), rules = { "a_ -> _a" },
  }:analyse()
  lu.assertErrorMsgContains("cannot be reached", analysis.distance, analysis, picture(20, { "a", "a" }, "_"))
end

function T.test_many_goals_do_not_hold_up_a_limit()
  local goals = {}
  for i = 1, 3000 do goals[i] = picture(12, { [i % 144 + 1] = "a", [i // 144 + 1] = "b" }, "_") end
  local p = R.puzzle { start = picture(12, { [67] = "a", [78] = "b" }, "_"), goals = goals, rules = { "a_ -> _a" } }
  lu.assertEquals(p:solve { max_seconds = 1e-6 }.reason, "time")
end

local STEP = "x_ -> _x"
local WIDE = {
  slides = { { STEP, slide = true } },
  straight = { { "a_ -> _a", chain = "straight", along = "horizontal" }, { "b_ -> _b", slide = true, cost = 2 } },
  downhill = { { STEP, slide = true, along = { "right", "down" } }, { "a_ -> _a", along = { 2, 1 } } },
  hops = { { STEP, slide = true, chain = true, along = "vertical" }, { "x?_ -> _?x", chain = true, cost = 2 } },
  pushes = { { "a_ -> _a", along = { "right", "down" }, cost = 0 }, { "ab_ -> _ab" } },
  captures = { { STEP, slide = true }, { "ab -> _a" } },
}

local function answers(p, options)
  local census, best = p:census(options), p:solve(options)
  local positions = best.length and best:positions()
  options.shortest = true
  local count = tostring(p:count(options).count)
  return { census.layers, census.goals, census.dead_ends, best.cost, positions, count }, census
end

for name, rules in pairs(WIDE) do
  T["test_a_wide_board_of_" .. name] = function()
    for _, padding in ipairs { 70, 200 } do -- out of reach, they only widen the key
      local function wide(pieces, rest) return picture(4, pieces, rest) .. "#/#/" .. rest:rep(padding) end
      local definition = {
        start = wide({ "a", [6] = "b", [7] = "b" }, "_"), goal = wide({ [11] = "a" }, "*"), rules = rules,
        along = "orthogonal", where = { x = "?" }, walls = { { 3, 4 }, { 9, 13 } },
      }
      local p = R.puzzle(definition)
      local far = p.start
      for step = 1, 6 do far = (p:moves(far)[step % 3 + 1] or { position = far }).position end
      definition.goal = far
      for _, each in ipairs { p, R.puzzle(definition) } do
        local expected, census = answers(each, { threads = 1, [search.TUNING] = { off = search.SPEEDUPS } })
        lu.assertTrue(census.states > 20)
        lu.assertEquals(answers(each, {}), expected)
        lu.assertEquals(answers(each, { [search.TUNING] = { off = { "piece_lists" } } }), expected)
      end
    end
  end
end

return T
