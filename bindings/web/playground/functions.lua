-- Requests about a function of the script: its trace, and the marking of one that the user wrote.
local R = require "recursion"
local Script = require "web.playground.script"
local show = require "recursion.show"
local words = require "recursion.draw.words"

local verbs = {}

-- Few enough for a page to show, and for a phone to make in a second or two.
local MAX_CALLS, MAX_SECONDS = 10000, 5

---@param script web.Script
---@param request web.Request
---@param lines? boolean
---@return recursion.Trace
local function record(script, request, lines)
  local chosen, others = script:function_named(request.name) or error("the script has no function", 0), {}
  for _, each in ipairs(script.functions) do
    if each.value ~= chosen.value and type(each.value) == "function" then others[each.name] = each.value end
  end
  local arguments = script:arguments()
  local options = { name = chosen.name, also = others, lines = lines, max_calls = MAX_CALLS, max_seconds = MAX_SECONDS }
  return R.tracer(options).trace(chosen.value, table.unpack(arguments, 1, arguments.n))
end

---@param t recursion.Trace
---@return string remark
---@return integer? line of an error
local function summary(t)
  local calls = words.counted(words.grouped(t.calls), "call")
  if t.reason == "time" then return ("Stopped after %d seconds and %s."):format(MAX_SECONDS, calls) end
  if t.truncated then return ("Stopped after %s, the most that are traced here."):format(calls) end
  if not t.results then
    local line, message = Script.locate(type(t.error) == "string" and t.error or show.value(t.error))
    return ("An error%s, after %s: %s"):format(line and " on line " .. line or "", calls, message), line
  end
  local texts = {}
  for i = 1, t.results.n do texts[i] = show.literal(t.results[i], { most = 200 }) end
  return ("Returned %s, after %s."):format(#texts > 0 and table.concat(texts, ", ") or "nothing", calls)
end

-- A recursion 10,000 deep would fill 50 MB with its indentation.
local MOST_TEXT = 200000

---@param text string
---@return string
local function shortened(text)
  if #text <= MOST_TEXT then return text end
  return (text:sub(1, MOST_TEXT):match "^.*\n" or "") .. "(The rest is not shown.)\n"
end

---@param script web.Script
---@param request web.Request
---@return table
function verbs.trace(script, request)
  local is_page = request.style == "html"
  local t = record(script, request, is_page)
  local remark, line = summary(t)
  local text = is_page and t:format "html" or shortened(t:format "paper")
  return { text = text, remark = remark, line = line, failed = not t.results, findings = t:diagnose() }
end

---@param script web.Script
---@param request web.Request
---@return table
function verbs.check(script, request)
  local t = record(script, request)
  if t.truncated then error("there is no whole trace to check yours against. " .. summary(t), 0) end
  local verdict = t:check(request.attempt)
  local remark = ("%s: %d of %d lines are right."):format(verdict.ok and "Correct" or "Not yet", verdict.correct,
    verdict.total)
  return { ok = verdict.ok, remark = remark, problems = verdict.problems }
end

return verbs
