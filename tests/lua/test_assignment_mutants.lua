-- Every small change to the model answer must lose marks, unless it behaves as the model does. That is decided apart
-- from the scheme: by running both on every short input.
local lu = require "luaunit"
local mark = require "recursion.scenario.mark"
local mutants = require "tests.mutants"
local new_subject = require "recursion.scenario.subject"
local submissions = require "tests.submissions"
local support = require "tests.support"

local T = {}

local function each_text(alphabet, longest, visit, start)
  visit(start or "")
  for letter in alphabet:gmatch(#(start or "") < longest and "." or "none") do
    each_text(alphabet, longest, visit, (start or "") .. letter)
  end
end

local function each_state(visit)
  each_text("FT", 5, function(creatures)
    for space = 1, #creatures + 1 do
      local state = {}
      for letter in creatures:gmatch "." do state[#state + 1] = letter == "F" and "Frog" or "Toad" end
      table.insert(state, space, "")
      visit(state, space)
    end
  end)
end

-- Each calls one file's functions on all its short, legal inputs, and says what came of it.
local EXERCISE = {}

EXERCISE["mongoose_mod.lua"] = function(run, say)
  for n = 1, 15 do say(run().population(n)) end
end

EXERCISE["fixed_mod.lua"] = function(run, say)
  local M = run()
  each_text("aAb, ", 5, function(text) say(M.palindrome(text)) end)
end

EXERCISE["pairs_mod.lua"] = function(run, say)
  local M = run()
  each_text("aAb", 6, function(text) say(M.countpairs(text)) end)
end

EXERCISE["solver_mod.lua"] = function(run, say)
  local M = run()
  for n = 0, 24 do say(table.concat(M.make_state(n // 5, n % 5), ",")) end
  each_state(function(state, space)
    M.print_state(state)
    say(M.find_space(state), M.is_win(state))
    for i = -1, #state + 2 do
      say(M.is_frog(state, i), M.is_toad(state, i))
      local can_move = math.abs(i - space) <= 2 and state[i] == (i < space and "Frog" or "Toad")
      if can_move then say(table.concat(M.move(state, i), ","), table.concat(state, ",")) end
    end
  end)
end

EXERCISE["solver.lua"] = function(run, say)
  local solvable
  for n = 0, 15 do solvable = run(n // 4, n % 4) end
  each_state(function(state) say(solvable(state)) end)
end

local function behaviour(name, source)
  local said, numbers = {}, {}
  local function say(...)
    for i = 1, select("#", ...) do said[#said + 1] = tostring((select(i, ...))) end
  end
  local function read(format) return format == "n" and table.remove(numbers, 1) end
  local globals = setmetatable({ print = say, io = { write = say, read = read } }, { __index = _G })
  globals.require = assert(loadfile(submissions.MODEL .. "/solver_mod.lua", "t", globals))
  local chunk = assert(load(source .. (name == "solver.lua" and "return solvable" or ""), "=file", "t", globals))
  local function run(...)
    numbers = { ... }
    return chunk()
  end
  say(pcall(EXERCISE[name], run, say))
  return table.concat(said, "\n")
end

local function loses_marks(cases, path)
  local subject = new_subject(path)
  for _, case in ipairs(cases) do
    if not mark.case(case, subject).ok then return true end
  end
  return false
end

for name in pairs(EXERCISE) do
  T["test_" .. name:gsub("%W", "_")] = function()
    support.needs "speed"
    local cases = {}
    for _, case in ipairs(require("recursion.scenario.cases").read "assignment") do
      case.max_calls = 20000 -- which ends the many runaways sooner
      if case.script == name or case.file and case.file[1] == name then cases[#cases + 1] = case end
    end
    local folder <close> = support.folder()
    local path, source = submissions.write(folder, "work"), support.read(submissions.MODEL .. "/" .. name)
    lu.assertFalse(loses_marks(cases, path))
    local right, all, unnoticed = behaviour(name, source), mutants.of(source), {}
    for _, mutant in ipairs(all) do
      support.write(path .. "/" .. name, mutant.source)
      -- Without its last line, a module's functions are still found, and are as right as before.
      local exported = mutant.source:gsub("\nlocal _ = M\n$", "\n\n"):gsub("\n\n\n$", "\nreturn M")
      if not loses_marks(cases, path) and behaviour(name, exported) ~= right then
        unnoticed[#unnoticed + 1] = mutant.what
      end
    end
    lu.assertTrue(#all >= 20)
    lu.assertEquals(unnoticed, {})
  end
end

return T
