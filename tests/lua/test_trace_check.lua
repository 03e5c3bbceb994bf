-- Marking traces that were written by hand.
local lu = require "luaunit"
local R = require "recursion"

local T = {}

local deed, noon = R.trace(R.broken_palindrome, "deed"), R.trace(R.broken_palindrome, "at noon, ta")
local kayak = R.trace(R.broken_palindrome, "kayak")

local function fib(n)
  if n < 2 then return n end
  return fib(n - 1) + fib(n - 2)
end

local function quoting(s, t)
  if s == "" then error("it's \"over\"") end
  return quoting(s:sub(2), t)
end

local TRACES = {
  deed, noon, kayak, R.trace(R.population, 5), R.trace(R.solvable, R.make_state(1, 2)), R.trace(fib, 4),
  R.trace(R.countpairs, ') : "é’\\\''), R.trace(quoting, "a'", { k = "A b" }), R.trace(R.palindrome, ""),
}

local function lines_of(t)
  local lines = {}
  for line in t:format():gmatch "[^\n]+" do lines[#lines + 1] = line end
  return lines
end

local function assert_right(t, text)
  lu.assertEquals(t:check(text), { ok = true, correct = t.calls + 1, total = t.calls + 1, problems = {} }, text)
end

local function only_problem(t, text)
  local result = t:check(text)
  lu.assertEquals({ result.ok, result.correct, #result.problems }, { false, result.total - 1, 1 }, text)
  return result.problems[1]
end

function T.test_each_trace_is_found_among_all_the_others()
  for _, between in ipairs { "", "\n", "\nQuestion 2\n----------\n\n" } do
    local all = {}
    for i, t in ipairs(TRACES) do all[i] = t:format() end
    for _, t in ipairs(TRACES) do assert_right(t, table.concat(all, between)) end
  end
  local deep = R.trace(R.countpairs, ("ab"):rep(150))
  assert_right(deep, deep:format())
end

function T.test_how_people_type_makes_no_difference()
  for _, t in ipairs { deed, noon, kayak } do
    local text = t:format()
    for _, typed in ipairs {
      text:gsub('"', "'"), text:gsub('"(.-)"', "“%1”"), text:gsub('"(.-)"', "‘%1’"), text:gsub("\n", "\r\n"),
      text:gsub("\n", "\r"), "\u{FEFF}" .. text, text:gsub("\n", " \n\n\t"), text:gsub(">", "> "),
      text:gsub("palindrome", "Palindrome "), text:gsub("return", "RETURN"), text:gsub(" ", "\u{A0}"), text:sub(1, -2),
      text:gsub("%-", "–"), "```\n" .. text .. "```\n", text:gsub("\n([^\n]*\n)$", "\nResult: %1"),
      text:gsub(" : ", ":"), text:gsub("[^\n]+", "1. %0"), text:match "^.-%)" .. ": my answer\n" .. text,
      ("Name: A. Student\nTrace of %s:\n%s:\n%s\nThis is an error in the program.\n"):format(
        text:match "^.-%)", text:match "^.-%)", text),
    } do
      assert_right(t, typed)
    end
  end
  local madam = R.trace(R.palindrome, "Madam, I'm Adam")
  assert_right(madam, (madam:format():gsub('"', "'")))
  assert_right(madam, (madam:format():gsub("'", "’")))
  local summer = R.trace(R.palindrome, "été")
  assert_right(summer, (summer:format():gsub("é", "e\u{301}")))
end

function T.test_lists_markdown_and_word_processors_make_no_difference()
  for _, t in ipairs { deed, noon, R.trace(fib, 3) } do
    local text = t:format()
    for _, label in ipairs { "%d. ", "%d: ", "(%d) ", "%d\t", "Step %d: ", "•\t" } do
      local lines = lines_of(t)
      for i, line in ipairs(lines) do lines[i] = label:format(i) .. line end
      assert_right(t, table.concat(lines, "\n"))
    end
    for _, typed in ipairs {
      "a) " .. text, "(ii) " .. text, text:gsub("[^\n]+", "`%0`"), text:gsub(" : ([^\n]+)", " : **%1**"),
      text:gsub(">", "&gt;"), text:gsub("\n>", "\n\\>"), text:gsub(">>", "»"), text:gsub('"(.-)"', "«%1»"),
      text:gsub(" : return", " :\n    return"), text:gsub('%b""', function(s) return (s:gsub(" ", "·")) end),
      text .. "\nQuestion 3\n| `aa` | 1 |\n| `ab` | 0 |\n",
    } do
      assert_right(t, typed)
    end
  end
end

function T.test_any_wording_of_an_error_will_do()
  local start = deed:format():match "^(.*) : error\n"
  for _, ending in ipairs {
    " : IndexError\nIndexError", " : crashes\nstring index out of range", " : s[0] raises an exception\nERROR",
    " : error\nTraceback (most recent call last):\n  File \"p.py\", line 4\nIndexError: string index out of range",
  } do
    assert_right(deed, start .. ending)
  end
  lu.assertEquals(only_problem(deed, start .. " : return True\nerror").line, 3)
  lu.assertEquals(only_problem(deed, start .. " : error\nTrue").line, 4)
  lu.assertEquals(only_problem(deed, (deed:format():gsub("return palindrome%b()", "error", 1))).line, 1)
end

function T.test_one_wrong_missing_or_extra_line_costs_one_line()
  for _, before in ipairs { "", "Title\n" .. R.trace(R.palindrome, "xy"):format() } do
    for _, after in ipairs { "", "\n\n" .. R.trace(R.palindrome, "xyx"):format() } do
      local offset = select(2, before:gsub("\n", ""))
      for _, t in ipairs { table.unpack(TRACES, 1, 6) } do
        for i, line in ipairs(lines_of(t)) do
          local function problem_with(replacement)
            local lines = lines_of(t)
            lines[i] = replacement
            return only_problem(t, before .. table.concat(lines, "\n") .. after)
          end
          local wrongs = i > t.calls and { "maybe", "77" } or {
            line:gsub(" : .*", " : return 77"), (line:gsub("%(", "(7", 1)), ">" .. line, line:match "^>(.*)",
          }
          for _, wrong in ipairs(wrongs) do
            local problem = problem_with(wrong)
            lu.assertEquals({ problem.line, problem.expected, problem.got }, { offset + i, line, wrong })
          end
          lu.assertEquals({ problem_with("").expected, problem_with("").got }, { line })
          lu.assertEquals(problem_with(line .. "\n" .. line).got, line)
          if i > 1 then lu.assertEquals(problem_with(">>f(1) : return 1\n" .. line).line, offset + i) end
        end
      end
    end
  end
end

function T.test_problems_say_what_is_wrong()
  local text = noon:format()
  for message, typed in pairs {
    ["spaces and capitals inside quotes count"] = text:gsub('" noon"', '"noon"'),
    ['the call here is palindrome(" no")'] = text:gsub('" no"', '"oo"'),
    ['wrong step for palindrome(" ")'] = text:gsub("s.isalpha%(%)", "True"),
    ["is at depth 8, not 7"] = text:gsub(">>>>>>>>", ">>>>>>>"),
    ['the result of palindrome("at noon, ta") is False'] = text:gsub("False", "True"),
    ["is missing"] = text:gsub("False", ""),
    ["not part of the trace"] = text .. "True",
    ["with a colon"] = text:gsub(" : return s[^\n]*", ""),
  } do
    lu.assertStrContains(only_problem(noon, typed).message, message)
  end
end

function T.test_the_first_problem_is_the_first_wrong_step()
  local result = noon:check((R.trace(R.palindrome, "at noon, ta"):format()))
  lu.assertEquals({ result.correct <= 3, result.problems[1].line }, { true, 3 })
end

function T.test_another_trace_earns_nothing()
  for _, text in ipairs { "", "True", "I ran out of time", R.trace(R.broken_palindrome, "abcba"):format() } do
    local result = kayak:check(text)
    lu.assertEquals({ result.ok, result.correct, result.total }, { false, 0, 4 })
    lu.assertStrContains(result.problems[1].message, 'no trace of palindrome("kayak")')
  end
end

function T.test_what_cannot_be_marked_is_refused()
  lu.assertErrorMsgContains("not valid UTF-8 text (byte 12)", deed.check, deed, "palindrome(\x93deed\x94)")
  lu.assertErrorMsgContains("2,000 lines", deed.check, deed, deed:format():rep(501))
  lu.assertErrorMsgContains("2,000 lines", deed.check, R.trace(R.population, 17), "")
  lu.assertErrorMsgContains("unfinished", deed.check, R.tracer { max_calls = 3 }.trace(fib, 9), "")
end

return T
