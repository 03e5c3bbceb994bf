-- Runs a `call`, `script`, `run` or `score` case, and records what happened. Judging that is left to `judge`.
-- Every line of the subject runs under a guard. Each file has the case's time to load in, and then the calls share it.
local core = require "recursion.core"
local exercises = require "recursion.exercises"
local judge = require "recursion.scenario.judge"
local loader = require "recursion.scenario.loader"
local new_console = require "recursion.scenario.console"
local new_lookup = require "recursion.scenario.lookup"
local new_program = require "recursion.scenario.program"
local reentry = require "recursion.scenario.reentry"
local values = require "recursion.scenario.values"

---@class recursion.CallOutcome of one call
---@field ending recursion.Ending
---@field results table
---@field error? string
---@field exit? integer the status given to os.exit
---@field printed string
---@field reads integer[] how much had been printed at each reading of input
---@field args { n: integer } as the call left them

---@class recursion.CaseRun of one case
---@field outcomes recursion.CallOutcome[] for its trials, up to the first that was cut short
---@field notes string[]
---@field unfound? string why there was nothing to run
---@field absent? string the note for that, if a file is missing
---@field lacked? string why a `run` or `score` did not get a function that it asked for
---@field recursed? boolean
---@field borrowed? string an answer of the module's that the subject called

---The one program that the module has.
local function own_solver()
  os.exit(require("recursion.solver").main {})
end

-- Each finds or loads what a kind of case calls, or raises the reason why it cannot.
---@type table<string, fun(lookup: recursion.Lookup, run: recursion.CaseRun): any>
local PREPARE = {}

function PREPARE.call(lookup)
  local f, problem = lookup:find(lookup.case.call)
  return (loader.function_of(f) or type(f) == "userdata") and f or error(problem, 0)
end

function PREPARE.script(lookup)
  local case, subject, program = lookup.case, lookup.subject, lookup.program
  local found = subject:find(case.script, case)
  if not found.path and subject.is_module and case.script == "solver.lua" then return own_solver end
  local strays = not (found.path or found.is_doubled) and subject:strays(case) or {}
  if not found.path and subject.file then
    found = { path = subject.file }
  elseif #strays == 1 then
    found = { path = strays[1].path, note = ("%s was taken for %s"):format(strays[1].name, case.script) }
  end
  program:note(found.note)
  local chunk, problem = program:compile(found.path or error(found.note, 0))
  program.globals.arg[0] = case.script
  return chunk or error(problem, 0)
end

function PREPARE.run(lookup, run)
  local known = {}
  run.unfound, run.absent = lookup:preload()
  local functions = lookup.subject.functions or setmetatable({}, { __index = function(_, name)
    if known[name] ~= nil then return known[name] end
    local value, problem = lookup:find(tostring(name))
    if value == nil then run.lacked = run.lacked or problem else known[name], run.unfound = value, nil end
    return value
  end })
  local check = assert(lookup.case.run or lookup.case.score)
  return function() return check(functions) end
end

PREPARE.score = PREPARE.run

---@param case recursion.CheckedCase
---@param subject recursion.Subject
---@param console recursion.Console
---@return recursion.Program
local function program_for(case, subject, console)
  local program
  program = new_program {
    home = subject:home_for(case), console = console, seconds = case.max_seconds, stalls = subject.stalls,
    unaided = case.unaided and not subject.is_module,
    guess = subject.root and function(name)
      local found = subject:find(name, case)
      if found.path or found.is_doubled then program:note(found.note) end
      return found.path
    end or nil,
    is_script = function(path)
      for name in pairs(case.scenario.inputs) do
        if (subject:find(name, case).path or subject.file) == path then return true end
      end
      return false
    end,
  }
  for _, value in pairs(not subject.is_module and subject.functions or {}) do
    local f = loader.function_of(value)
    local source = f and core.definition_of(f)
    if source then program.sources[source] = true end
  end
  return program
end

---@param program recursion.Program
---@param subject recursion.Subject
---@return recursion.Reentry
local function watch_for_recursion(program, subject)
  local watch = reentry.new(program.sources, function()
    local named = {}
    local function add(_, value) named[loader.function_of(value) or false] = true end
    for _, file in pairs(program.loaded) do file:each_function(add) end
    for _, value in pairs(subject.functions or {}) do add(nil, value) end
    return named
  end)
  program.watcher = watch:loading_watcher()
  return watch
end

---The module's exercises recurse in C, out of a watcher's sight.
---@return table<function, true>
local function recursive_exercises()
  local set = { [core.trace_exercise] = true }
  for name in pairs(exercises.arguments) do set[exercises.public[name]] = true end
  return set
end

---@param case recursion.CheckedCase
---@param program recursion.Program
---@param f any
---@param args { n: integer }
---@return { results: table, args: table }
local function call(case, program, f, args)
  if case.max_calls then core.allow_calls(case.max_calls, program.sources) end
  local made = { results = table.pack(f(table.unpack(args, 1, args.n))), args = args }
  return case.inputs and values.snapshot(made) or made
end

---A script may count the frames below it, to tell whether it is the program. There is one, in C, as under `lua`.
---@param case recursion.CheckedCase
---@param program recursion.Program
---@param chunk function
local function run_script(case, program, chunk)
  if case.max_calls then core.allow_calls(case.max_calls + 1, program.sources) end -- the chunk itself is one
  local thread = coroutine.create(core.public(chunk))
  local ok, problem = coroutine.resume(thread)
  if not ok then error(problem, 0) end
  if coroutine.status(thread) ~= "dead" then error("attempt to yield from outside a coroutine", 0) end
end

---@param case recursion.CheckedCase
---@param program recursion.Program
---@param f any
---@param args { n: integer }
---@param deadline number
---@param watcher? recursion.GuardWatcher
---@return recursion.CallOutcome
local function try(case, program, f, args, deadline, watcher)
  local console, outcome = program.console, { results = {}, args = values.copy(args) }
  console:feed(case.input or "")
  local ending, made
  if case.script then
    ending, made = core.guard(deadline, watcher, run_script, case, program, f)
  else
    ending, made = core.guard(deadline, watcher, call, case, program, f, outcome.args)
    if ending == "returned" then outcome.results, outcome.args = made.results, made.args end
  end
  outcome.ending, outcome.exit = ending, console.exit
  outcome.printed, outcome.reads = console:take()
  outcome.error = ending == "raised" and judge.error_text(made) or nil
  return outcome
end

---For the module's own exercises, the trace tells what calls their definitions make.
---@param case recursion.CheckedCase
---@param run recursion.CaseRun
local function consult_traces(case, run)
  for i, outcome in ipairs(run.outcomes) do
    local calls = reentry.calls_of_exercise(case.call, case.calls[i].args, (case.max_calls or 1) + 1)
    run.recursed = run.recursed or calls > 1
    if case.max_calls and calls > case.max_calls then outcome.ending = "calls" end
  end
end

---@param case recursion.CheckedCase
---@return integer bytes of its own input, or of any that a script may need in order to load
local function room_for_input(case)
  local bytes = #(case.input or "")
  for _, name in ipairs(case.file or {}) do bytes = math.max(bytes, #(case.scenario.inputs[name] or "")) end
  return bytes
end

---@param case recursion.CheckedCase
---@param subject recursion.Subject
---@return recursion.CaseRun
return function(case, subject)
  local console <close> = new_console()
  console:open(room_for_input(case), case.most_printed)
  console:feed(not case.hidden and case.input or "") -- a file's leftover code might quote it in an error
  local program = program_for(case, subject, console)
  local run = { outcomes = {}, notes = program.notes }
  local watch = case.recursive ~= nil and watch_for_recursion(program, subject) or nil
  local ending, f = core.guard(core.now() + case.max_seconds, nil, PREPARE[case.kind],
    new_lookup(subject, case, program), run)
  if ending ~= "returned" then
    run.unfound = judge.cut_short(case, { ending = ending, exit = console.exit }) or judge.tidy(judge.error_text(f))
    return run
  end

  program.borrowed = nil
  local also = subject.is_module and not case.call and recursive_exercises() or nil
  local deadline = core.now() + case.max_seconds
  for i, trial in ipairs(case.calls) do
    local watcher = watch and not watch.found and watch:watcher(also) or nil
    local outcome = try(case, program, f, trial.args, deadline, watcher)
    run.outcomes[i] = outcome
    if outcome.ending ~= "returned" and not (outcome.ending == "raised" and trial.raises) then break end
  end
  if run.unfound then program:note(run.absent) end
  if watch and case.recursive and watch.lost_sight and not watch.found then
    program:note "no recursion was seen, but a file ran too long as it loaded to tell whether that filled a memo"
  end
  run.recursed, run.borrowed = watch and watch.found, program.borrowed
  if subject.is_module and case.call and (watch or case.max_calls) then consult_traces(case, run) end
  return run
end
