local lu = require "luaunit"
local R = require "recursion"

local T = {}

function T.test_population_figures()
  for n, expected in pairs { [0] = 0, 2, 2, 4, 6, 10, [90] = 5760134388741632240 } do
    lu.assertEquals(R.population(n), expected)
  end
  lu.assertEquals(tostring(R.population(91)), "9320093220751060618")
  lu.assertEquals(tostring(R.population(100)), "708449696358523830150")
  lu.assertEquals(R.population(8, { maturity = 3 }), 18)
end

function T.test_population_follows_its_recurrence_at_every_maturity()
  for m = 1, 12 do
    local P = { [0] = 0 }
    for n = 0, 400 do
      P[n] = P[n] or (n <= m and R.big(2) or P[n - 1] + P[n - m])
      lu.assertEquals(tostring(R.population(n, { maturity = m })), tostring(P[n]))
    end
  end
end

function T.test_population_refuses_bad_input()
  lu.assertErrorMsgContains("n must be a whole number from 0 up, not -1", R.population, -1)
  lu.assertErrorMsgContains("not 2.5", R.population, 2.5)
  lu.assertErrorMsgContains('not "3"', R.population, "3")
  lu.assertErrorMsgContains("limited to 10,000,000", R.population, 10000001)
  lu.assertErrorMsgContains("maturity must be a whole number from 1 to 12", R.population, 5, { maturity = 13 })
  lu.assertErrorMsgContains('unknown key "m" (allowed: maturity)', R.population, 5, { m = 3 })
end

function T.test_palindromes()
  for _, s in ipairs {
    "", "a", "?!", "deed", "Kayak", "at noon, ta", "a,a", "A man, a plan, a canal: Panama!", "12", "a\0b\0a",
    "А роза упала на лапу Азора", "上海自来水来自海上", "Σοφος", "ßss", "été", "e\u{301}t\u{E9}", "\u{212A}ayak", "a@[`{a",
  } do
    lu.assertTrue(R.palindrome(s), s)
  end
  for _, s in ipairs { "ab", "abca", "a\0b", "éte", "да", "ßt" } do lu.assertFalse(R.palindrome(s), s) end
end

function T.test_a_letter_is_compared_with_its_marks()
  for _, s in ipairs {
    "काका", "नयन", "மாமா", "ยาย", "กีนกี", "ᾳ", "ᾼ-ᾳ", "q\u{301}a q\u{301}", "a \u{301}a", "葛\u{E0100}x葛",
    "क्\u{200D}क्",
  } do
    lu.assertTrue(R.palindrome(s), s)
  end
  for _, s in ipairs {
    "काकी", "नानी", "பாபு", "กีนกิ", "q\u{301}q", "\u{1FB4}ιά", "\u{1FB3}\u{301}ιά", "ᾳα", "가\u{11A7}",
    "\u{1100}\u{1161}\u{11A7}",
  } do
    lu.assertFalse(R.palindrome(s), s)
  end
  local bare = { ignore_accents = true }
  lu.assertEquals({ R.palindrome("काकी", bare), R.palindrome("กุนกู", bare) }, { false, false })
  for _, s in ipairs { "ᾴα", "q\u{301}q", "אַבָּא", "ก่นก", "ガカ", "काका" } do
    lu.assertTrue(R.palindrome(s, bare), s)
  end
  lu.assertEquals(R.countpairs "가\u{11A7}가", 0)
  lu.assertEquals(R.trace(R.palindrome, "काe\u{301}का").events[2].args, '"e\u{301}"')
end

function T.test_equivalent_texts_get_one_answer()
  local SPELLINGS = {
    { "\u{1FB4}", "\u{1FB3}\u{301}", "α\u{345}\u{301}", "ά\u{345}" }, { "ι", "\u{1FBE}" },
      { "\u{3AC}", "\u{1F71}", "α\u{301}" },
    { "\u{1EAD}", "a\u{302}\u{323}", "\u{1EA1}\u{302}" }, { "가", "\u{1100}\u{1161}" }, { "\u{11A7}" }, { "\u{11A8}" },
    { "\u{958}", "क\u{93C}" }, { "\u{BCA}", "\u{BC6}\u{BBE}" }, { "\u{2260}", "=\u{338}" }, { "ß" }, { "S" },
      { "\u{345}" },
    { "\u{130}", "I\u{307}" }, { "1" },
  }
  math.randomseed(3)
  for _ = 1, 2000 do
    local a, b = "", ""
    for _ = 1, math.random(4) do
      local ways = SPELLINGS[math.random(#SPELLINGS)]
      a, b = a .. ways[math.random(#ways)], b .. ways[math.random(#ways)]
    end
    local options = { ignore_accents = math.random(2) == 1, digits = math.random(2) == 1 }
    local answer, traced = R.palindrome(a, options), R.trace(R.palindrome, b, options)
    lu.assertEquals({ R.palindrome(b, options), traced.results[1], R.countpairs(b) },
      { answer, answer, R.countpairs(a) }, a)
  end
end

function T.test_palindrome_options()
  lu.assertFalse(R.palindrome("12", { digits = true }))
  lu.assertTrue(R.palindrome("1a2-A1", { digits = true }))
  lu.assertFalse(R.palindrome("١٢", { digits = true }))
  lu.assertTrue(R.palindrome("Ésope reste ici et se repose", { ignore_accents = true }))
  lu.assertFalse(R.palindrome("가나", { ignore_accents = true }))
  lu.assertFalse(R.palindrome("가고", { ignore_accents = true }))
end

function T.test_broken_palindrome_keeps_its_faults()
  lu.assertTrue(R.broken_palindrome "Kayak")
  lu.assertFalse(R.broken_palindrome "at noon, ta")
  lu.assertFalse(R.broken_palindrome "a,a")
  lu.assertFalse(R.broken_palindrome "121")
  lu.assertErrorMsgContains("string index out of range", R.broken_palindrome, "deed")
  lu.assertErrorMsgContains("string index out of range", R.broken_palindrome, "")
end

function T.test_countpairs()
  for s, expected in pairs {
    [""] = 0, a = 0, aa = 1, aaa = 1, aaaa = 2, abb = 1, aA = 0, ["hello, Salaama"] = 2, ["  "] = 1, ["\0\0"] = 1,
    ["e\u{301}\u{E9}"] = 1, ["ee\u{301}"] = 0, ["😀😀😀"] = 1, ["ßß"] = 1,
  } do
    lu.assertEquals(R.countpairs(s), expected, s)
  end
end

function T.test_text_that_is_not_utf8_is_refused_with_its_position()
  for _, f in ipairs { R.palindrome, R.broken_palindrome, R.countpairs, R.parse_state } do
    lu.assertErrorMsgContains("not valid UTF-8 (byte 3)", f, "ab\xFFba")
    lu.assertErrorMsgContains("not valid UTF-8 (byte 1)", f, "\xED\xA0\x80")
    lu.assertErrorMsgContains("must be a string, not 121", f, 121)
  end
end

function T.test_long_text_overflows_nothing()
  lu.assertTrue(R.palindrome(("ab, ba"):rep(1700000)))
  lu.assertTrue(R.broken_palindrome(("a"):rep(1000001)))
  lu.assertEquals(R.countpairs(("éé"):rep(200000)), 200000)
end

function T.test_the_order_of_combining_marks_makes_no_difference()
  lu.assertEquals(R.countpairs "\u{1EAD}a\u{302}\u{323}", 1)
  lu.assertEquals(R.countpairs("q" .. ("\u{301}\u{316}"):rep(1000)), 1000)
end

function T.test_misuse_points_at_the_callers_line()
  for _, call in ipairs { "population(-1)", "broken_palindrome ''", "move({ '' }, 1)", "big 'x'", "solvable {}" } do
    lu.assertErrorMsgMatches("script:2: .*", load("local R = ...\nreturn R." .. call, "=script"), R)
  end
end

return T
