local lu = require "luaunit"
local R = require "recursion"
local dice = require "tests.random.dice"
local values = require "tests.reference.values"

local V = R.game_value

local T = {}

local NAMES = { "0", "1", "-1", "2", "1/2", "-1/2", "3/4", "*", "*2", "*3", "1*", "^", "v", "^*", "v*", "+-1" }

local function random_form(depth)
  if depth == 0 or dice.chance(0.25) then return values.read(dice.pick(NAMES)) end
  local function options()
    return dice.list(dice.pick { 0, 1, 1, 1, 2, 2, 3 }, function() return random_form(depth - 1) end)
  end
  return values.form(options(), options())
end

local function assert_is_value_of(value, form, context)
  local printed = values.read(tostring(value))
  lu.assertTrue(values.equal(printed, form), ("%s is not %s"):format(value, context))
  lu.assertTrue(values.is_canonical(printed), value .. " is not canonical")
end

function T.test_names_print_as_they_are_read()
  for _, name in ipairs(NAMES) do lu.assertEquals(tostring(V(name)), name) end
  for _, name in ipairs { "+-1/8", "{3/2|0}", "-5/8*7", "{0|{0|-2}}", "4611686018427387903" } do
    lu.assertEquals(tostring(V(name)), name)
  end
end

function T.test_other_spellings()
  for text, canonical in pairs {
    ["{|}"] = "0", ["{ 0 | }"] = "1", ["{-5|9}"] = "0", ["{1/4|1}"] = "1/2", ["{0,*|0,*}"] = "*2", ["2/4"] = "1/2",
    ["{^|v}"] = "*", ["{*|*}"] = "0", ["↑∗"] = "^*", ["±1"] = "+-1", ["−3"] = "-3", ["^^"] = "{0|^*}", ["*0"] = "0",
    ["{1|1}"] = "1*", ["{1000000|}"] = "1000001", ["{{5|3}|}"] = "3", ["+-0"] = "*", [" 1 / 2\n"] = "1/2",
  } do
    lu.assertEquals(tostring(V(text)), canonical, text)
  end
end

function T.test_whole_numbers_are_integers_and_numbers_mix_with_values()
  lu.assertEquals(math.type(V "{2|}"), "integer")
  lu.assertEquals({ V(3), V(3.0), V "1/2" + 0.5, 1 - V "1/2" == V(0.5) }, { 3, 3, 1, true })
  lu.assertEquals("is " .. V "^" + (1 << 60) - (1 << 60), "is ^")
  lu.assertFalse(V "*" == R.big(0))
end

function T.test_reading_gives_the_canonical_form()
  math.randomseed(1)
  for _ = 1, 400 do
    local form = random_form(3)
    local value = V(values.write(form))
    assert_is_value_of(value, form, values.write(form))
    lu.assertTrue(V(tostring(value)) == value)
  end
end

function T.test_order_and_sums_follow_the_definitions()
  math.randomseed(2)
  for _ = 1, 250 do
    local a, b = V(values.write(random_form(2))), V(values.write(random_form(2)))
    local x, y = values.read(tostring(a)), values.read(tostring(b))
    local at_most, at_least = values.at_most(x, y), values.at_most(y, x)
    local order = { at_most, at_most and not at_least, at_most and at_least }
    lu.assertEquals({ a <= b, a < b, a == b }, order, a .. " and " .. b)
    assert_is_value_of(a + b, values.sum(x, y), a .. " + " .. b)
    assert_is_value_of(-a, values.negative(x), "minus " .. a)
  end
end

function T.test_the_laws_of_a_partly_ordered_group()
  math.randomseed(3)
  for _ = 1, 200 do
    local a, b, c = table.unpack(dice.list(3, function() return V(values.write(random_form(3))) end))
    lu.assertEquals(a - a, 0)
    lu.assertEquals(tostring(a + b), tostring(b + a))
    lu.assertEquals(tostring(a + b + c), tostring(a + (b + c)))
    lu.assertEquals(tostring(a + b - b), tostring(a))
    lu.assertEquals(a + c <= b + c, a <= b)
  end
end

function T.test_depth_is_no_danger_to_the_stack()
  local deep = V(("{0|"):rep(1000) .. "*" .. ("}"):rep(1000))
  lu.assertTrue(deep > 0 and V(tostring(deep)) == deep)
  lu.assertEquals(V(("{"):rep(200000) .. ("|}"):rep(200000)), 199999)
end

function T.test_bad_text_is_refused_with_its_place()
  for text, message in pairs {
    [""] = "at the end of the value: a value should be here",
    ["1/3"] = "at character 3 of the value: a denominator must be a power of two",
    ["1/0"] = "power of two", ["1.5"] = "write a fraction as 3/2", ["{1|"] = "at the end", ["{1}"] = "a comma or |",
    ["{1,|2}"] = "at character 4", ["{3||2|1}"] = "one |", ["↑ x"] = "at character 3", ["1\0"] = "more text",
    ["*1024"] = "*1023", [("9"):rep(30)] = "too large", ["{4611686018427387903|}"] = "2^62",
  } do
    lu.assertErrorMsgContains(message, V, text)
  end
  lu.assertErrorMsgContains("power of two", V, 0.1)
  lu.assertErrorMsgContains("power of two", V, 0 / 0)
  lu.assertErrorMsgContains("not nil", V, nil)
  lu.assertErrorMsgContains("not a table", function() return V "*" + {} end)
end

return T
