local command = require "tests.cli.command"
local lu = require "luaunit"

local tests = {}

function tests.test_the_summary_and_chart()
  local out = command.out "analyse frogs frogs=1 toads=1"
  lu.assertStrContains(out, "6 states, 6 winnable, the farthest at distance 3\n\ndistance  states\n       0       1  █")
  lu.assertStrContains(command.out "analyse frogs --from _FFFTTT", "1 state, none winnable\n")
end

function tests.test_json_and_csv_hold_the_list()
  local data = command.json "analyse frogs --list 2 --summary"
  lu.assertEquals({ data.states, data.winnable, data.farthest, #data.layers }, { 72, 30, 15, 16 })
  lu.assertEquals(data.positions, {
    { position = "FFF_TTT", distance = 15, solutions = 2 }, { position = "FF_FTTT", distance = 14, solutions = 1 },
  })
  local function csv(words) return (command.out("analyse frogs frogs,toads=1 --csv " .. words):gsub("\r", "")) end
  lu.assertEquals(csv "", "distance,states\n0,1\n1,2\n2,2\n3,1\n")
  lu.assertEquals(csv "--distance 2 --unique", "position,distance,solutions\n_FT,2,1\nFT_,2,1\n")
  lu.assertEquals(csv "--lost", "position,distance,solutions\n")
end

function tests.test_a_filter_alone_lists_ten()
  lu.assertEquals(#command.json "analyse frogs --lost".positions, 10)
  lu.assertEquals(#command.json "analyse frogs --lost --list 1000".positions, 42)
  lu.assertStrContains(command.out "analyse frogs --lost --unique", "No state passes those filters.")
end

function tests.test_keys_move_together()
  local rows = command.json "analyse frogs frogs,toads=1..2 gaps=1 frogs,toads=4"
  for i, side in ipairs { 1, 2, 4 } do
    lu.assertEquals({ rows[i].frogs, rows[i].toads, rows[i].farthest }, { side, side, side * (side + 2) })
  end
  lu.assertEquals(#rows, 3)
  command.refuses("solve frogs frogs,toads=1..2 toads=3", "toads is given twice")
  command.refuses("solve frogs frogs,=2", "is not a parameter")
  command.refuses("solve frogs frogs,tods=2", "tods")
end

function tests.test_limits_and_misuse()
  lu.assertStrContains(command.out("analyse sliding --max-states 100 --list 3", 3), "--max-states")
  command.refuses("analyse frogs gaps=1..2 --list 3", "cannot take a range")
  command.refuses("analyse hanoi --all", "no pieces to arrange")
end

return tests
