-- Turns a case and a subject into a mark, and marks into totals.
local contrast = require "recursion.scenario.contrast"
local core = require "recursion.core"
local escape = require "recursion.escape"
local execute = require "recursion.scenario.execute"
local figures = require "recursion.scenario.figures"
local judge = require "recursion.scenario.judge"
local written = require "recursion.scenario.written"

local mark = {}

---@class recursion.CaseResult
---@field name string
---@field ok boolean
---@field marks number earned
---@field total_marks number on offer
---@field seconds number
---@field message? string why it failed, as the student may be told
---@field detail? string why a hidden case failed, for the teacher
---@field hint? string the case's, if it failed
---@field review? string why a person should look: one or more notes, with "; " between them
---@field warning? string what is amiss with the case itself
---@field part? string
---@field hidden? boolean

---@class recursion.ScenarioResult
---@field passed integer
---@field failed integer
---@field marks number
---@field total_marks number
---@field cases recursion.CaseResult[]
---@field parts { name: string, marks: number, total_marks: number }[]
---@field review string[] the distinct notes of all the cases
---@field warnings string[]

---@class recursion.Verdict
---@field message? string nil if the case passed
---@field fraction? number of the marks, which it earns even so
---@field is_public? boolean the message gives away nothing of a hidden case
---@field notes? string[]

local HIDDEN = "did not pass; the details of this case are hidden"

---@param marks number
---@return number marks an integer if it is whole, but for the rounding errors of sums of fractions
local function tidy(marks)
  local nearest = math.floor(marks + 0.5)
  return math.abs(marks - nearest) < 1e-9 and nearest or marks
end

---@param case recursion.CheckedCase
---@param trial recursion.Trial
---@param number integer
---@return string heading what was tried, unless the case's name says it
local function heading(case, trial, number)
  local call = case.call and contrast.call(case.call, trial.args)
  local input = case.input and "with the input " .. contrast.show(case.input)
  if call == case.name then call = nil end
  if not call then return input and input .. ":\n" or "" end
  local after = number > 1 and (", after %d other call%s"):format(number - 1, number == 2 and "" or "s") or ""
  return ("in %s%s%s:\n"):format(call, input and " " .. input or "", after)
end

---@param run recursion.CaseRun
---@return recursion.Verdict
local function scored(run)
  local fraction, why = table.unpack(run.outcomes[1].results, 1, 2)
  if type(fraction) ~= "number" or not (fraction >= 0 and fraction <= 1 + 1e-9) then
    local message = "the scenario's score gave " .. contrast.show(fraction) .. ", not a fraction from 0 to 1"
    table.insert(run.notes, "a score of the scenario's was not a fraction from 0 to 1")
    return { message = type(why) == "string" and message .. ": " .. judge.tidy(why) or message }
  end
  if tidy(fraction) == 1 then return {} end
  local message = type(why) == "string" and judge.tidy(why) or run.lacked
  return { message = message or fraction > 0 and "earned part of the marks" or "earned no marks", fraction = fraction }
end

---@param case recursion.CheckedCase
---@param run recursion.CaseRun
---@return recursion.Verdict
local function verdict_on(case, run)
  if run.unfound then return { message = run.unfound, is_public = true } end
  local method = judge.method(case, run)
  for i, outcome in ipairs(run.outcomes) do
    if run.lacked and outcome.ending == "raised" then return { message = run.lacked, is_public = true } end
    local problems = judge.call(case, case.calls[i], outcome)
    if problems[1] then
      local is_whole = outcome.ending == "returned" and #run.outcomes == #case.calls
      if is_whole then table.move(method, 1, #method, #problems + 1, problems) end
      return { message = heading(case, case.calls[i], i) .. table.concat(problems, "\n") }
    end
  end
  if not method[1] then return case.score and scored(run) or {} end
  return { message = (case.inputs and "" or heading(case, case.calls[1], 1)) .. table.concat(method, "\n") }
end

---@param case recursion.CheckedCase
---@param subject recursion.Subject
---@return recursion.Verdict
local function verdict_of(case, subject)
  if case.written_trace then return written.mark(case, subject) end
  if case.puzzle then return { message = figures(case) } end
  local run = execute(case, subject)
  local verdict = verdict_on(case, run)
  verdict.notes = run.notes
  return verdict
end

---@param list string[]
---@param seen table<string, true>
---@param text string?
local function add_once(list, seen, text)
  if text and not seen[text] then list[#list + 1], seen[text] = text, true end
end

---@param notes string[]
---@return string? review
local function review_of(notes)
  local list, seen = {}, {}
  for _, note in ipairs(notes) do add_once(list, seen, (note:gsub("\n *", " "):gsub("; ", ", "))) end
  return list[1] and table.concat(list, "; ")
end

---@param text string?
---@return string?
local function printable(text)
  return text and escape.printable(text)
end

---@param case recursion.CheckedCase
---@param seconds number
---@param message? string why it failed
---@param partial? number what it earned even so
---@param review? string
---@return recursion.CaseResult
function mark.result(case, seconds, message, partial, review)
  return {
    name = case.name,
    ok = not message,
    marks = tidy(message and (partial or 0) or case.marks),
    total_marks = tidy(case.marks),
    seconds = seconds,
    message = printable(message),
    hint = message and printable(case.hint),
    review = printable(review),
    warning = case.warning,
    part = case.part,
    hidden = case.hidden or nil,
  }
end

---@param case recursion.CheckedCase
---@param subject recursion.Subject
---@return recursion.CaseResult
function mark.case(case, subject)
  local start = core.now()
  local verdict = verdict_of(case, subject)
  local result = mark.result(case, core.now() - start, verdict.message, case.marks * (verdict.fraction or 0),
    review_of(verdict.notes or {}))
  if case.hidden and result.message and not verdict.is_public then
    result.message, result.detail = HIDDEN, result.message
  end
  return result
end

---@param results recursion.CaseResult[]
---@return { name: string, marks: number, total_marks: number }[] parts none if no case names one
local function subtotals(results)
  local parts, by_name, has_parts = {}, {}, false
  for _, result in ipairs(results) do
    local name = result.part or "other"
    if not by_name[name] then
      by_name[name] = { name = name, marks = 0, total_marks = 0 }
      parts[#parts + 1] = by_name[name]
    end
    local part = by_name[name]
    part.marks, part.total_marks = tidy(part.marks + result.marks), tidy(part.total_marks + result.total_marks)
    has_parts = has_parts or result.part ~= nil
  end
  return has_parts and parts or {}
end

---@param results recursion.CaseResult[]
---@return recursion.ScenarioResult
function mark.total(results)
  local passed, marks, total_marks, review, warnings, seen = 0, 0, 0, {}, {}, {}
  for _, result in ipairs(results) do
    passed = passed + (result.ok and 1 or 0)
    marks, total_marks = marks + result.marks, total_marks + result.total_marks
    for note in (result.review and result.review .. "; " or ""):gmatch "(.-); " do add_once(review, seen, note) end
    add_once(warnings, seen, result.warning)
  end
  return {
    passed = passed, failed = #results - passed, marks = tidy(marks), total_marks = tidy(total_marks), cases = results,
    parts = subtotals(results), review = review, warnings = warnings,
  }
end

return mark
