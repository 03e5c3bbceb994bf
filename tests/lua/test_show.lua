-- The one routine that writes a value as text.
local lu = require "luaunit"
local R = require "recursion"
local show = require "recursion.show"

local T = {}

function T.test_a_large_value_is_written_in_full_and_reads_back()
  math.randomseed(5)
  local value = { ["end"] = 1, [true] = 0.1 + 0.2, [false] = 2 ^ 53, [2.5] = "\0\xFF\u{85}\u{200B}é\"\\\n" }
  for i = 1, 5000 do value[i], value["k" .. math.random(1e6)] = { i, math.random() }, -i end
  for _, options in ipairs { { exact = true }, { exact = true, ascii = true } } do
    lu.assertEquals(load("return " .. show.literal(value, options))(), value)
  end
end

function T.test_keys_are_in_order()
  local value, fields = {}, {}
  for i = 100, 399 do value["k" .. i], fields[#fields + 1] = i, ("k%d = %d"):format(i, i) end
  lu.assertEquals(show.literal(value), "{" .. table.concat(fields, ", ") .. "}")
  lu.assertEquals(show.literal { a = 1, B = 2, [10] = 3, [9] = 4 }, "{[9] = 4, [10] = 3, B = 2, a = 1}")
end

function T.test_options()
  lu.assertEquals({ show.literal(0.1 + 0.2), show.literal(0.1 + 0.2, { exact = true }) },
    { "0.3", "0.30000000000000004" })
  lu.assertEquals(show.literal({ 0 / 0, -1 / 0, 1e100, 3.0, 0.1 }, { exact = true }), "{nan, -inf, 1e+100, 3.0, 0.1}")
  lu.assertEquals(show.literal("e\u{301}\u{A0}é का", { exact = true }), [["e\u{301}\u{A0}é का"]])
  lu.assertEquals(show.literal("а a·", { ascii = true, dots = true }), [["\u{430}·a\u{B7}"]])
  lu.assertEquals(show.literal(("é"):rep(9), { most = 9 }), '"éé...')
  lu.assertEquals(#show.literal(("a"):rep(5000), { most = 3000 }), 3000)
end

function T.test_only_value_runs_a_tables_tostring()
  local named = setmetatable({ 1 }, { __tostring = function() return "one" end })
  lu.assertEquals(show.literal { named, R.big(7) }, "{{1}, 7}")
  lu.assertEquals({ show.value { named, "a" }, show.value(named), show.value "a" }, { '{one, "a"}', "one", "a" })
end

function T.test_a_long_chain_of_tables_overflows_nothing()
  local chain = {}
  for _ = 1, 100000 do chain = { chain } end
  lu.assertEquals(show.literal(chain), ("{"):rep(1000) .. "<table>" .. ("}"):rep(1000))
end

return T
