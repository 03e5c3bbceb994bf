-- recursion start, and what a student or a teacher does next.
local R = require "recursion"
local command = require "tests.cli.command"
local lu = require "luaunit"
local support = require "tests.support"

local T = {}

local function started(kit)
  local folder = support.folder()
  command.out(("start %s %s/new/work"):format(kit, support.quote(folder.path)))
  return folder, folder.path .. "/new/work"
end

function T.test_the_starter_files_load_and_score_nothing()
  local _ <close>, path = started "assignment"
  local result = R.scenario.run("assignment", { subject = path })
  lu.assertEquals({ result.marks, result.total_marks, result.review }, { 0, 100, {} })
  lu.assertEquals(support.run(("cd %s && %s solver.lua"):format(support.quote(path), support.lua)).status, 0)
end

function T.test_the_broken_palindrome_is_the_one_whose_traces_are_marked()
  local folder <close>, path = started "assignment"
  local broken, traces = dofile(path .. "/broken_mod.lua").palindrome, {}
  for _, text in ipairs { "deed", "at noon, ta", "", "a,a", "Level!", "ab", "1", " a" } do
    local starter, own = R.trace(broken, text), R.trace(R.broken_palindrome, text)
    lu.assertEquals({ starter.calls, starter.results }, { own.calls, own.results }, text)
    traces[#traces + 1] = starter:format()
  end
  folder:file("new/work/trace.txt", traces[1]:gsub('(%(""%) : )[^\n]*', "%1error") .. "\n" .. traces[2])
  lu.assertEquals(R.scenario.run("assignment", { subject = path }).marks, 12)
  lu.assertTrue(R.trace(R.broken_palindrome, "level"):check(support.read(path .. "/TASK.md")).ok)
end

function T.test_the_task_sheet_shows_what_the_program_prints()
  local _ <close>, path = started "assignment"
  local shown = support.read(path .. "/TASK.md"):match "\n(    Enter.*)":gsub("    %d\n", ""):gsub("    ", "")
  lu.assertEquals(command.out("solver", 0, "1\n2\n"), shown)
end

function T.test_the_example_scenario_marks_a_trace_of_its_own_function()
  local _ <close>, path = started "scenario"
  local function parts(student)
    local result = R.scenario.run(path .. "/cases.lua", { subject = path .. "/class/" .. student })
    return { result.parts[1].marks, result.parts[2].marks, result.total_marks }
  end
  lu.assertEquals(parts "ann", { 6, 4, 10 })
  lu.assertEquals(parts "bob", { 3, 3.2, 10 })
end

function T.test_no_file_is_overwritten()
  local folder <close> = support.folder()
  local mine = folder:file("pairs_mod.lua", "mine")
  lu.assertStrContains(command.out("start assignment " .. support.quote(folder.path)), "kept  " .. mine)
  lu.assertEquals(support.read(mine), "mine")
  command.refuses("start scenario " .. support.quote(mine), "cannot make the folder")
  command.refuses("start nothing", "assignment")
end

return T
