-- What the tests of traces share.
local lu = require "luaunit"
local R = require "recursion"

local trace_support = {}

-- Fails unless each call ends once, after all that it called.
function trace_support.assert_balanced(t)
  local open, calls, deepest = {}, 0, 0
  for _, event in ipairs(t.events) do
    if event.kind == "call" then
      assert(event.depth == #open and not event.step and not event.value)
      open[#open + 1], calls, deepest = event, calls + 1, math.max(deepest, event.depth)
    elseif event.kind == "line" then
      assert(event.depth == #open - 1 and event.args == open[#open].args and event.line > 0 and event.locals)
    else
      local call = table.remove(open)
      assert(event.depth == #open and event.name == call.name and event.args == call.args)
      assert(event.step and event.value)
    end
  end
  lu.assertEquals({ #open, t.calls, t.depth }, { 0, calls, deepest })
  return t
end

-- Traces a call, checks that it is balanced and that a live run gives the same events, and returns
-- them in short: "f(1) f(0) =0 !boom" is two calls, a return and an error. A line is "@7".
function trace_support.story_with(options, f, ...)
  local tracer = R.tracer(options)
  local t, live, words = trace_support.assert_balanced(tracer.trace(f, ...)), {}, {}
  for event in tracer.steps(f, ...) do live[#live + 1] = event end
  lu.assertEquals(live, t.events)
  for i, event in ipairs(t.events) do
    words[i] = event.kind == "call" and ("%s(%s)"):format(event.name, event.args)
      or event.kind == "line" and "@" .. event.line
      or (event.kind == "return" and "=" or "!") .. event.value:gsub("^[^ ]*:%d+: ", "")
  end
  return table.concat(words, " "), t
end

function trace_support.story(...)
  return trace_support.story_with(nil, ...)
end

return trace_support
