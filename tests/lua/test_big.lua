local lu = require "luaunit"
local R = require "recursion"
local support = require "tests.support"

local T = {}

local huge = R.big "100000000000000000000"

function T.test_arithmetic_agrees_with_luas_own()
  local values = { 0, 1, -1, 2, -2, 7, -7, 1000003, -(1 << 31), 1 << 31 }
  for _, operator in ipairs { "+", "-", "*", "//", "%", "<", "<=", ".." } do
    local f = load("local a, b = ... return tostring(a " .. operator .. " b)")
    for _, a in ipairs(values) do
      for _, b in ipairs(values) do
        if pcall(f, a, b) then
          lu.assertEquals({ f(R.big(a), b), f(a, R.big(b)) }, { f(a, b), f(a, b) })
        else
          lu.assertErrorMsgContains("by zero", f, R.big(a), b)
        end
      end
    end
  end
end

function T.test_nothing_wraps_at_the_edge_of_an_integer()
  lu.assertEquals(tostring(R.big(math.maxinteger) + 1), "9223372036854775808")
  lu.assertEquals(tostring(-R.big(math.mininteger)), "9223372036854775808")
  lu.assertEquals(tostring(R.big(math.mininteger) // -1), "9223372036854775808")
  lu.assertEquals(tostring(-1 % huge), "99999999999999999999")
end

function T.test_a_result_that_fits_is_an_integer()
  lu.assertEquals({ huge - huge, huge // huge, huge % 7, R.big(17) % 5 }, { 0, 1, 2, 2 })
  lu.assertTrue(R.population(100) - R.population(99) == R.population(98))
end

function T.test_what_grows_from_a_small_big_number_stays_big()
  local factorial, choices = R.big(1), R.big(1)
  for i = 1, 25 do factorial = factorial * i end
  for i = 1, 50 do choices = choices * (101 - i) // i end
  lu.assertEquals(tostring(factorial), "15511210043330985984000000")
  lu.assertEquals(tostring(choices), "100891344545564193334812497256")
end

function T.test_powers_agree_with_products()
  for _, base in ipairs { 0, 1, -1, 2, 3, -3, 23, 1 << 40, math.maxinteger } do
    local product = R.big(1)
    for exponent = 0, 200 do
      lu.assertTrue(R.big(base) ^ exponent == product)
      product = product * base
    end
  end
end

function T.test_comparisons_with_floats_are_exact()
  lu.assertEquals({ huge <= 1e20, huge < 1e20, huge + 1 > 1e20, huge < math.huge }, { true, false, true, true })
  lu.assertEquals({ huge < 0 / 0, huge >= 0 / 0, huge == io.stdout }, { false, false, false })
end

function T.test_reading_digits()
  lu.assertEquals(tostring(R.big " -007\n") .. R.big "+12" .. R.big(3.0) .. R.big "000", "-71230")
  for _, text in ipairs { "", "-", "1 2", "1e5", "0x10", "1.0", "1\0002" } do
    lu.assertErrorMsgContains("must be decimal digits", R.big, text)
  end
  lu.assertErrorMsgContains("not the float 1.5", R.big, 1.5)
  lu.assertErrorMsgContains("not nil", R.big)
end

function T.test_what_would_be_inexact_is_refused()
  lu.assertErrorMsgContains("not the float 0.5", function() return huge * 0.5 end)
  lu.assertErrorMsgContains("with //", function() return huge / 2 end)
  lu.assertErrorMsgContains("exponent", function() return huge ^ -1 end)
end

function T.test_the_limit()
  local half = R.big(2) ^ (1 << 27)
  lu.assertErrorMsgContains("limited to 2^28 bits", function() return half * half end)
  lu.assertErrorMsgContains("limited to 2^28 bits", function() return huge ^ math.maxinteger end)
end

function T.test_a_lack_of_working_space_is_an_error()
  support.needs "ulimit"
  lu.skipIf(os.getenv "SANITIZER", "sanitizers cannot start under ulimit -v")
  local script = [[local n = require("recursion").big(3) print(pcall(function() while true do n = n * n end end))]]
  local run = support.run(("ulimit -v 30000; %s -e %s"):format(support.lua, support.quote(script)))
  lu.assertEquals(run.status, 0)
  lu.assertStrContains(run.out, "not enough memory")
end

return T
