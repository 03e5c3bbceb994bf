-- A host may have called setlocale, as GTK does. Turkish has a decimal comma, its own alphabetical order, and a small
-- i that is not the lower case of I; in its 8-bit form, pieces of UTF-8 characters count as letters too.
local lu = require "luaunit"
local support = require "tests.support"

local T = {}

local WORK = [==[
local R = require "recursion"
assert(os.setlocale(arg[1]))
local function say(...)
  for _, text in ipairs { ... } do io.write(text, "\n") end
end

local function half(x, names) return x < 1 and x or half(x / 2, names) end
local t = R.tracer { lines = true, max_seconds = 60.5 }.trace(half, 2.5, { b = 1, I = 2, a = 3, Z = 4, ["à"] = 5 })
say(t:format(), t:format "html", t.events[2].locals)
say(R.tracer { max_seconds = 0.001 }.trace(function() while true do end end):format())
for _, text in ipairs {
  'PALINDROME("deed") : RETURN PALINDROME(s[1:-1])\n>palindrome("ee") -> palindrome("")\n>>palindrome("") : EXCEPTION',
  'palindrome("deed") : à, so return palindrome(s[1:-1])\nIT FAILS',
} do
  say(("%d"):format(R.trace(R.broken_palindrome, "deed"):check(text).correct))
end
say(tostring(R.trace(half, 1.5):check "half(1.5, nil) : half(x / 2.0)\n>half(0.75, nil) : 0.75\nIT IS 0.75".correct))
say(tostring(R.palindrome "Iı Ii"), select(2, pcall(R.population, 2.5)), select(2, pcall(R.tracer, { Imit = 1 })))
say(select(2, pcall(function() return R.big(1) + 0.5 end)), select(2, pcall(R.game_value, 0.1)))

for _, name in ipairs { "frogs", "triangle_pegs", "hanoi", "jugs", "klotski", "lights_out" } do
  local puzzle = R.load(name)
  local solution = puzzle:solve()
  say(R.draw.strip(puzzle, solution), R.draw.animation(puzzle, solution))
end
local odd = R.puzzle { start = "àI_i", goal = "_àIi", rules = { "x_ -> _x" }, where = { x = "àIi" } }
say(R.draw.animation(odd, odd:solve()), R.draw.chart(odd:census()), R.draw.graph(odd))

local report = R.scenario.run({
  { call = "f", args = { 1.5 }, returns = { 0.25, I = 1, a = 2 } }, { call = "f", args = { 0.5 }, prints = "À I" },
}, { subject = { f = function(x) return { x, I = 1, a = 2 } end } })
for _, case in ipairs(report.cases) do say(case.name, case.message) end
]==]

function T.test_no_result_depends_on_the_hosts_locale()
  support.needs "posix"
  support.needs "speed"
  local folder <close> = support.folder()
  local script = support.quote(folder:file("work.lua", WORK))
  local function results(locale)
    local run = support.run(("LOCPATH=%s %s %s %s"):format(support.quote(folder.path), support.lua, script, locale))
    lu.assertEquals({ run.status, run.err }, { 0, "" }, locale)
    local lines = {}
    for line in run.out:gmatch "[^\n]+" do lines[#lines + 1] = line end
    return lines
  end
  local plain = results "C"
  for _, charset in ipairs { "UTF-8", "ISO-8859-9" } do
    local locale = "tr_TR." .. charset
    support.run(("localedef -i tr_TR -f %s %s"):format(charset, support.quote(folder.path .. "/" .. locale)))
    local other = results(locale)
    for i = 1, math.max(#plain, #other) do lu.assertEquals(other[i], plain[i], locale) end
  end
end

return T
