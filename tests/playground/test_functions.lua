-- A user's own function in the playground: traced, diagnosed, and written out by hand.
local browser = require "tests.browser.browser"
local lu = require "luaunit"
local site = require "tests.playground.site"

local tests = {}

local SUM = [[
function sum(n)
  if n == 0 then return 0 end
  return n + sum(n - 1)
end]]

local function trace(page, script, arguments)
  site.run(page, script)
  site.await(page, "#answer", "Type the arguments of")
  page:click "#arguments"
  page:type(arguments)
  page:press "Enter"
end

function tests.test_a_function_is_stepped_through()
  site.on_screens(function(page)
    trace(page, SUM, "3")
    site.await(page, "#answer", "Returned 6, after 4 calls.")
    page:enter "iframe"
    page:click "#next"
    site.await(page, "body", "sum(2)")
    page:enter()
    page:click "#paper"
    site.await(page, "#text", "sum(0)")
  end)
end

function tests.test_a_diagnosis_is_shown_and_marks_its_line()
  local page <close> = site.open(browser.LAPTOP)
  trace(page, SUM:gsub("n %- 1", "n - 2"), "3")
  site.await(page, "#answer", "Stopped after")
  lu.assertEquals(site.marked(page), { 3 })
  lu.assertTrue(page:in_view "#findings li")
  lu.assertStrContains(page:text "#findings", "base case")
end

function tests.test_a_written_trace_is_checked()
  site.on_screens(function(page)
    trace(page, SUM, "1")
    site.await(page, "#answer", "Returned 1")
    page:click "#paper"
    site.await(page, "#text", "sum(0)")
    local right = page:text "#text"
    page:click "#written"
    site.fill(page, "#attempt", (right:gsub("sum%(0%)", "sum(2)")))
    page:click "#check"
    site.await(page, "#answer", "Not yet")
    lu.assertStrContains(page:text "#mistakes", "Line 2")
    site.fill(page, "#attempt", right)
    page:click "#check"
    site.await(page, "#answer", "Correct")
  end)
end

function tests.test_an_error_marks_its_line()
  site.on_screens(function(page)
    for script, line in pairs {
      ["local a = 1\nlocal = 2"] = 2, ["\n\nerror 'no'"] = 3, ['local R = require "recursion"\nreturn R.puzzle {}'] = 2,
    } do
      site.run(page, script)
      site.await(page, "#problem", "Line " .. line)
      lu.assertEquals(site.marked(page), { line })
    end
    trace(page, SUM:gsub("return 0", "return nil"), "1")
    site.await(page, "#answer", "An error on line 3")
    site.fill(page, "#arguments", "deed")
    page:click "#apply"
    site.await(page, "#problem", "text needs quotes")
  end, { browser.LAPTOP, browser.FIREFOX })
end

return tests
