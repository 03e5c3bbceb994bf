-- Finds the fewest wrong, missing and extra lines that turn some stretch of a text into the right trace. This is an
-- edit distance, in which titles cost nothing, and the stretch may begin and end wherever one trace gives way to
-- another.
local answers = require "recursion.trace.answers"
local check = require "recursion.check"
local claims = require "recursion.trace.claims"
local transcript = require "recursion.trace.transcript"

local alignment = {}

local MOST_LINES = 2000
local NEVER = math.maxinteger // 4

---@param count integer
---@param what string
function alignment.check_length(count, what)
  if count > MOST_LINES then check.fail("check: %s is over the limit of 2,000 lines", what) end
end

---@param right recursion.RightLine
---@param line recursion.PlacedLine
---@param needs_step boolean
---@return boolean
local function is_right(right, line, needs_step)
  if not right.call then return line.claim == right.text end
  return right.depth == line.depth and transcript.matches(right.call, line.call)
    and (not needs_step or answers.judge_step(right, line.step) == true)
end

-- ---- The lines of the text ----

---@class recursion.PlacedLine: recursion.WrittenLine
---@field claim? string what it says that the result is
---@field is_result boolean it reads like one
---@field may_be_result boolean it does, or it comes straight after a call
---@field extra_cost integer
---@field may_start boolean the trace may begin with it
---@field may_follow boolean the trace may end just before it

---`fib(3) = 2` after the calls is the result, and not the start of another trace.
---@param line recursion.PlacedLine
---@param previous? recursion.PlacedLine
---@param right recursion.RightLine[]
---@return boolean
local function restates_root(line, previous, right)
  return line.depth == 0 and line.call.key == right[1].call.key and previous ~= nil and previous.depth ~= nil
    and (previous.depth > 0 or #right == 2 and previous.text ~= line.text)
    and not line.step:find "[A-Za-z]%(" and answers.read_result(right[#right], line.step) ~= nil
end

---An error may be told over several lines, and a result may be discussed. But a second answer is a hedge.
---@param line recursion.PlacedLine one that is no call
---@param previous? recursion.PlacedLine
---@param result recursion.RightLine
local function read_as_result(line, previous, result)
  local claim, is_strong = answers.read_result(result, line.step or line.body)
  local follows_call = previous ~= nil and previous.depth ~= nil
  line.claim = (is_strong or follows_call) and claim or nil
  line.is_result, line.may_be_result = line.claim ~= nil, line.claim ~= nil or follows_call
  local is_terse = select(2, line.body:gsub("[A-Za-z]+", "")) <= 4 and not line.has_margin
  local is_error = claim == claims.ERROR or claim == result.text and result.allows_error
  local is_boolean = transcript.wording(line.body).key == "true" or transcript.wording(line.body).key == "false"
  local is_second = line.claim and previous and previous.claim and previous.number == line.number - 1
    and (previous.text == line.text or previous.claim ~= claim and is_terse and not is_error)
  local is_first_and_wrong = follows_call and line.claim and claim ~= result.text and not line.has_margin
  line.extra_cost = (is_boolean or is_second or is_first_and_wrong) and 1 or 0
  if is_second then previous.extra_cost = 1 end
end

---The lines that could be part of a trace, and one of each run of titles.
---@param text string
---@param right recursion.RightLine[]
---@param own_calls table<string, recursion.Wording>
---@param needs_step boolean
---@return recursion.PlacedLine[] lines
---@return integer[] strays the numbers of those that look like calls, but could not be read as any
local function relevant_lines(text, right, own_calls, needs_step)
  local lines, strays, count = {}, {}, 0
  local own_name = transcript.wording(right[1].traced.name .. "(").key
  for line in transcript.lines(text, own_calls, needs_step) do
    ---@cast line recursion.PlacedLine
    local previous = lines[#lines]
    if restates_root(line, previous, right) then line.depth, line.call = nil, nil end
    line.extra_cost = 1
    if not line.depth then read_as_result(line, previous, right[#right]) end
    if line.depth or line.is_result then count = count + 1 end
    alignment.check_length(count, "the written trace")
    if line.depth or line.may_be_result or previous and previous.is_result then lines[#lines + 1] = line end
    if not line.depth and (line.has_margin and not line.is_result
      or transcript.wording(line.body).key:find(own_name, 1, true) and not line.step) then
      strays[#strays + 1] = line.number
    end
  end
  return lines, strays
end

---The trace begins at its own outermost call if the text has that, and otherwise wherever any does.
---@param calls recursion.PlacedLine[]
---@param root recursion.RightLine
---@param needs_step boolean
local function mark_starts(calls, root, needs_step)
  local has_root, attempt = false, nil
  for _, line in ipairs(calls) do
    if line.depth == 0 and line.call.key == root.call.key then
      has_root, line.may_start = true, not (attempt and attempt.number == line.number - 1)
      -- Without such a step, it may be only a title: `palindrome("deed"): my answer`.
      attempt = needs_step and (answers.judge_step(root, line.step) == true or line.step:find "^[Rr]eturn ") and line
    end
  end
  if has_root then return end
  for i, line in ipairs(calls) do line.may_start = line.may_follow or i == 1 end
end

---Marks where the trace may begin and end.
---@param lines recursion.PlacedLine[]
---@param root recursion.RightLine
---@param own_calls table<string, recursion.Wording>
---@param needs_step boolean
---@return boolean found whether any line has one of the right trace's calls
local function mark_boundaries(lines, root, own_calls, needs_step)
  local calls, found, after_result = {}, false, false
  for j, line in ipairs(lines) do
    if line.depth then
      local lost_its_margin = own_calls[line.call.key] and j > 1 and lines[j - 1].depth
      line.may_follow = line.depth == 0 and not lost_its_margin or line.depth == 1 and after_result
      if line.depth == 0 and after_result then line.extra_cost = NEVER end
      calls[#calls + 1], found = line, found or own_calls[line.call.key] ~= nil
    end
    after_result = not line.depth and (after_result or line.is_result and not line.has_margin)
  end
  mark_starts(calls, root, needs_step)
  return found
end

-- ---- Alignment ----

local PAIR, MISSING, EXTRA, START = 1, 2, 3, 4

---@param right recursion.RightLine
---@param line recursion.PlacedLine
---@param needs_step boolean
---@return integer
local function pair_cost(right, line, needs_step)
  if is_right(right, line, needs_step) then return 0 end
  if right.depth then return line.depth and 1 or NEVER end
  return line.may_be_result and 1 or NEVER
end

---Row i, column j is the least cost of turning the text up to line j into the first i right lines.
---@param right recursion.RightLine[]
---@param lines recursion.PlacedLine[]
---@param needs_step boolean
---@return integer[] costs the last row
---@return string[] moves for each row, how each of its cells was reached
local function align(right, lines, needs_step)
  local moves, above = {}, {}
  for i = 0, #right do
    local row, choices = {}, {}
    for j = 0, #lines do
      local cost, move = NEVER, START
      if i > 0 then
        cost, move = above[j] + (right[i].is_optional and 0 or 1), MISSING
        local paired = j > 0 and above[j - 1] <= cost and above[j - 1] + pair_cost(right[i], lines[j], needs_step)
        if paired and paired <= cost then cost, move = paired, PAIR end
      elseif j < #lines and lines[j + 1].may_start then
        cost = 0
      end
      local skipped = j > 0 and row[j - 1] + lines[j].extra_cost
      if skipped and (skipped < cost or skipped == cost and move == MISSING and i == #right) then
        cost, move = skipped, EXTRA
      end
      row[j], choices[j + 1] = math.min(cost, NEVER), move
    end
    above, moves[i] = row, string.char(table.unpack(choices))
  end
  return above, moves
end

---@class recursion.Match
---@field right? recursion.RightLine nil for an extra line
---@field line? recursion.PlacedLine nil for a missing one
---@field number integer in the text; for a missing line, where it belongs
---@field is_right boolean

---Follows the moves back from the end of the trace, which is after line `j`.
---@param right recursion.RightLine[]
---@param lines recursion.PlacedLine[]
---@param moves string[]
---@param j integer
---@param needs_step boolean
---@return recursion.Match[]
local function list_matches(right, lines, moves, j, needs_step)
  local backwards, i = {}, #right
  while moves[i]:byte(j + 1) ~= START do
    local move, line = moves[i]:byte(j + 1), lines[j]
    if move == MISSING then
      local number = i == 1 and lines[j + 1] and lines[j + 1].number or line and line.number + 1 or 1
      backwards[#backwards + 1] = { right = right[i], number = number, is_right = right[i].is_optional or false }
    elseif move == PAIR or line.extra_cost > 0 then
      backwards[#backwards + 1] = {
        right = move == PAIR and right[i] or nil, line = line, number = line.number,
        is_right = move == PAIR and is_right(right[i], line, needs_step),
      }
    end
    i, j = move == EXTRA and i or i - 1, move == MISSING and j or j - 1
  end
  local matches = {}
  for k = #backwards, 1, -1 do matches[#matches + 1] = backwards[k] end
  return matches
end

---@param right recursion.RightLine[]
---@param text string
---@param needs_step boolean
---@return recursion.Match[]? matches nil if none of the trace's calls is in the text
---@return integer[] strays the numbers of the lines that look like calls, but could not be read as any
function alignment.match(right, text, needs_step)
  local own_calls = {}
  for i = 1, #right - 1 do own_calls[right[i].call.key] = right[i].call end
  local lines, strays = relevant_lines(text, right, own_calls, needs_step)
  if not mark_boundaries(lines, right[1], own_calls, needs_step) then return nil, strays end
  local costs, moves = align(right, lines, needs_step)
  local best = #lines
  for j = #lines - 1, 0, -1 do
    local skips_the_attempt = lines[j + 1].may_start and costs[j] == costs[best] and costs[j] >= #right - 1
    if lines[j + 1].may_follow and costs[j] <= costs[best] and not skips_the_attempt then best = j end
  end
  return list_matches(right, lines, moves, best, needs_step), strays
end

return alignment
