-- recursion test: runs scenarios against the module, or marks students' work.
local failure = require "recursion.cli.failure"
local output = require "recursion.cli.output"

local test = {}

local MAX_JOBS = 256

---@param word string
---@return integer? jobs
---@return string? problem
local function number_of_jobs(word)
  local jobs = word:find "^%d+$" and math.tointeger(tonumber(word))
  if jobs and jobs >= 1 and jobs <= MAX_JOBS then return jobs end
  return nil, ("--jobs must be a whole number from 1 to %d, not '%s'"):format(MAX_JOBS, word)
end

---@param parser any
function test.declare(parser)
  parser:summary "Run scenarios, or mark students' work."
    :description "Run every case of each scenario against each subject, in child processes with hard limits."
    :epilog [[
Examples:
  recursion test catalogue
  recursion test my_cases.lua --subject pairs_mod.lua
  recursion test assignment --subject class/* --feedback feedback
  recursion test assignment --subject class/* --output csv > marks.csv]]
  parser:argument("scenario", "A scenario file, or one that is installed: assignment, catalogue.")
    :argname "SCENARIO":args "+"
  parser:option("--subject", "Lua files or folders to mark. Default: the module itself.")
    :argname "PATH":args "+":count "*":action "concat"
  parser:option("--output", "The report's format. Default: text."):choices { "text", "tap", "junit", "csv" }
  parser:option("--feedback", "Also write a text report for each subject into this folder."):argname "DIR"
  parser:option("--jobs", "Subjects to mark at once. Default: one for each core."):argname "N":convert(number_of_jobs)
end

---@class recursion.cli.SubjectEntry
---@field name string the subject as it was typed
---@field path? string

---@param paths string[]
---@return recursion.cli.SubjectEntry[]
local function read_subjects(paths)
  local new_subject = require "recursion.scenario.subject"
  local entries = {}
  for i, path in ipairs(paths) do
    new_subject(path)
    entries[i] = { name = path:gsub("(.)/+$", "%1"), path = path }
  end
  return #entries > 0 and entries or { { name = "recursion" } }
end

---@param args { scenario: string[], subject?: string[], output?: string, feedback?: string, jobs?: integer }
---@return integer status
function test.run(args)
  local core = require "recursion.core"
  local scenario = require "recursion.cli.marking.scenario"
  local recipe = scenario.recipe(args.scenario)
  local cases, entries = core.public(scenario.read)(recipe), core.public(read_subjects)(args.subject or {})
  local feedback = args.feedback and require "recursion.cli.marking.feedback"(args.feedback, entries)
  local report = require("recursion.cli.marking." .. (args.output or "text")).report(cases, entries)
  local jobs, status = args.jobs or math.min(core.cores(), MAX_JOBS), failure.DONE

  local signals <close> = require "recursion.cli.marking.signals"()
  local counter <close> = require "recursion.cli.marking.counter"(#entries)
  output.write(report.opening)
  local results, reported = {}, 0
  require "recursion.cli.marking.workers" {
    recipe = recipe, cases = cases, count = #entries, at_once = jobs, signals = signals,
    open = function(number) return entries[number].path end,
    close = function(number, result)
      if result.failed > 0 then status = failure.NEGATIVE end
      if feedback then feedback(entries[number], result) end
      results[number] = result
      counter:hide()
      while results[reported + 1] do
        reported = reported + 1
        output.write(report.subject(entries[reported], results[reported]))
      end
      output.flush()
      counter:advance()
    end,
  }
  counter:hide()
  output.write(report.closing and report.closing() or "")
  return status
end

return test
