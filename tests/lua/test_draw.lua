-- R.draw, as far as text can tell. tests/browser/test_pictures.lua renders the pictures.
local Board = require "recursion.draw.board"
local R = require "recursion"
local lu = require "luaunit"
local support = require "tests.support"

local tests = {}

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

function tests.test_the_pictures_of_the_manual_are_current()
  for name, words in pairs {
    solution = "solve frogs", pegs = "solve triangle_pegs", census = "census sliding",
  } do
    local drawn = require("tests.cli.command").out(words .. " --svg -")
    local path = ("docs/images/%s.svg"):format(name)
    lu.assertTrue(support.read(path) == drawn, ("stale: run scripts/recursion %s --svg %s"):format(words, path))
  end
end

function tests.test_a_strip_shows_every_position_in_order()
  local p = R.load "six_frogs"
  local result, labels = p:solve(), {}
  for label in R.draw.strip(p, result):gmatch 'y="5">(.)</text>' do labels[#labels + 1] = label end
  lu.assertEquals(table.concat(labels), (table.concat(result:positions()):gsub("_", "")))
end

function tests.test_a_list_of_positions_draws_as_its_result_does()
  for _, name in ipairs { "triangle_pegs", "jugs" } do
    local p = R.load(name)
    local result = p:solve()
    lu.assertEquals(R.draw.strip(p, result:positions()), R.draw.strip(p, result))
    lu.assertStrContains(R.draw.animation(p, { p.start }), "0 moves")
  end
end

function tests.test_columns_and_title()
  local p = R.load "knights"
  local function size(columns)
    local width, height = R.draw.strip(p, p:solve(), { columns = columns }):match 'viewBox="0 0 (%d+) (%d+)"'
    return width / height
  end
  lu.assertTrue(size(1) < 0.2 and size(17) > 5)
  lu.assertEquals(size(math.maxinteger), size(17))
  lu.assertStrContains(R.draw.strip(p, p:solve(), { title = "100% $title" }), ">100% $title<")
end

function tests.test_only_staggered_boards_are_hexagonal()
  for position, hex in pairs { ["#o#/o#o"] = true, ["oo/oo"] = false, ["o#o"] = false, ["é#é/#é#"] = true } do
    lu.assertEquals(Board.new { { position = position } }.hex, hex, position)
  end
end

function tests.test_a_move_is_read_as_pieces_that_travel()
  local function changes(before, after)
    return Board.new { { position = before } }:changes(Board.contents(before), Board.contents(after))
  end
  lu.assertEquals(changes("oo_", "__o"), { { kind = "o", from = 1, to = 3 }, { kind = "o", from = 2 } })
  lu.assertEquals(changes("_oo", "o__"), { { kind = "o", from = 2 }, { kind = "o", from = 3, to = 1 } })
  lu.assertEquals(changes("ab", "ba"), { { kind = "a", from = 1, to = 2 }, { kind = "b", from = 2, to = 1 } })
  lu.assertEquals(changes("a_", "b_"), { { kind = "a", from = 1 }, { kind = "b", to = 1 } })
end

function tests.test_kinds_of_piece_differ_in_colour()
  for _, position in ipairs { "FTWBxyz", "123456789", "ABCDEFGH", "AFT" } do
    local seen = {}
    for kind, look in pairs(Board.new { { position = position } }.looks) do
      lu.assertNil(seen[look.fill], position)
      seen[look.fill] = kind
    end
  end
end

function tests.test_widths_are_those_of_a_terminal()
  for text, columns in pairs {
    [""] = 0, frog = 4, ["e\u{301}"] = 1, ["蛙"] = 2, ["ｶ"] = 1, ["🐸"] = 2, ["⚫"] = 2, ["𝒜"] = 1, ["\u{1112}\u{1161}"] = 2,
    ["👨\u{200D}👩\u{200D}👧"] = 2, ["🇿🇦"] = 2, ["❤\u{FE0F}"] = 2, ["a\xFF\0"] = 3,
  } do
    lu.assertEquals(require("recursion.draw.words").width(text), columns, text)
  end
end

function tests.test_bars_are_in_proportion()
  local census = R.load "knights":census()
  local heights = {}
  for height in R.draw.chart(census):gmatch '<rect fill="#%x+" height="([%d.]+)"[^>]*><title>' do
    heights[#heights + 1] = tonumber(height)
  end
  lu.assertEquals(#heights, #census.layers)
  for i, size in ipairs(census.layers) do
    lu.assertAlmostEquals(heights[i], heights[9] * size / census.layers[9], 0.2)
  end
end

function tests.test_a_chart_of_many_layers_stays_small_and_keeps_its_peak()
  local layers = {}
  for i = 1, 100000 do layers[i] = i == 54321 and 777 or 1 end
  local chart = R.draw.chart { layers = layers }
  lu.assertTrue(#chart < 100000)
  lu.assertStrContains(chart, "777 states at depth 54,320")
  lu.assertStrContains(chart, "stopped")
end

function tests.test_a_graph_ranks_its_routes()
  local moves = {
    start = { { "near", 1 }, { "goal", 5 }, { "trap", 1 } }, near = { { "goal", 1 } }, trap = {},
    goal = { { "beyond", 1 } }, beyond = { { "near", 1 } },
  }
  local dot = R.draw.graph(R.puzzle {
    start = "start", goal = "goal", format = tostring,
    moves = function(state, emit)
      for _, move in ipairs(moves[state]) do emit(move[1], nil, move[2]) end
    end,
  })
  local names, classes = {}, {}
  for id, name, class in dot:gmatch '\n  n(%d+) %[label="(%a+)", class="(%a+)"' do
    names[id], classes[name] = name, class
  end
  for from, to, class in dot:gmatch 'n(%d+) %-> n(%d+) %[class="(%a+)"' do
    classes[names[from] .. ">" .. names[to]] = class
  end
  lu.assertEquals(classes, {
    start = "winnable", near = "winnable", beyond = "winnable", goal = "goal", trap = "lost",
    ["start>near"] = "cheapest", ["near>goal"] = "cheapest", ["start>goal"] = "winning",
    ["start>trap"] = "losing", ["goal>beyond"] = "losing", ["beyond>near"] = "losing",
  })
end

function tests.test_a_graph_has_every_state_and_move()
  local dot = R.draw.graph(R.load "hanoi")
  lu.assertEquals({ count(dot, "\n  n%d+ %["), count(dot, "\n  n%d+ %->"), count(dot, "dir=both") }, { 27, 39, 39 })
  lu.assertEquals(count(dot, '"cheapest"'), 7)
  local aimless = R.puzzle { start = "a__", rules = { "a_ -> _a" } }
  lu.assertEquals(count(R.draw.graph(aimless, { from = "_a_" }), 'class="state"'), 2)
end

function tests.test_misuse_points_at_the_caller()
  local p, long = R.load "frogs", R.frogs_and_toads { frogs = 200, toads = 200 }
  for expected, call in pairs {
    ["must be a puzzle"] = { R.draw.strip, {}, {} },
    ['but it is "unsolvable"'] = { R.draw.strip, p, p:solve { from = "_FFFTTT" } },
    ['but it is "complete"'] = { R.draw.animation, p, p:census() },
    ["but it is empty"] = { R.draw.strip, p, {} },
    ["no move leads from position 1 to position 2"] = { R.draw.strip, p, { "FFF_TTT", "TTT_FFF" } },
    ["40400 moves are too many"] = { R.draw.animation, long, long:solve { method = "dfs" } },
    ['unknown key "colums"'] = { R.draw.strip, p, p:solve(), { colums = 2 } },
    ["the result of a census"] = { R.draw.chart, p:solve() },
    ["more than 71 states"] = { R.draw.graph, p, { max_states = 71 } },
  } do
    local _, problem = pcall(function() call[1](table.unpack(call, 2)) end)
    lu.assertStrContains(problem, expected)
    lu.assertStrContains(problem, "test_draw.lua:")
  end
end

return tests
