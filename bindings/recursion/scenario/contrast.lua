-- Words the difference between what was expected and what came. The two never read the same.
local ascii = require "recursion.ascii"
local show = require "recursion.show"
local values = require "recursion.scenario.values"

local contrast = {}

local MAX_TEXT, MAX_WHOLE, CONTEXT = 300, 100, 60

local PLAIN = { exact = true, most = MAX_TEXT }
local DOTTED = { exact = true, most = MAX_TEXT, dots = true }
local ESCAPED = { exact = true, most = MAX_TEXT, dots = true, ascii = true }

---The start of a text, cut between characters.
---@param text string
---@param most integer bytes
---@return string
function contrast.cut(text, most)
  if #text <= most then return text end
  return text:sub(1, most + 1):gsub("[^\x80-\xBF]?[\x80-\xBF]?[\x80-\xBF]?[\x80-\xBF]?$", "", 1) .. "..."
end

---A value on one line, with a dot for each space in a string.
---@param value any
---@return string
function contrast.show(value)
  return show.literal(value, DOTTED)
end

---@param name string
---@param args { n: integer }
---@return string call such as `move({"Frog", ""}, 1)`
function contrast.call(name, args)
  local shown = {}
  for i = 1, args.n do shown[i] = show.literal(args[i], PLAIN) end
  return ("%s(%s)"):format(name, table.concat(shown, ", "))
end

---@param heading string
---@param expected string
---@param actual string
---@return string
function contrast.lines(heading, expected, actual)
  local remark = expected == actual and " (another that looks the same)" or ""
  return ("%s\n  expected: %s\n  actual:   %s%s"):format(heading, expected, actual, remark)
end

---@param a string
---@param b string not the same
---@return integer at the first byte that differs
local function first_change(a, b)
  local at = 1
  while a:byte(at) == b:byte(at) do at = at + 1 end
  return at
end

---Two texts, from a little before their first difference. Where that is between letters outside ASCII, which may look
---alike, they are written as escapes.
---@param expected string
---@param actual string
---@return string expected
---@return string actual
---@return integer? at the byte that differs, if it is too far in for the start to be shown
local function excerpts(expected, actual)
  local at = first_change(expected, actual)
  local from = at > 2 * CONTEXT and at - CONTEXT or 1
  while from > 1 and from < at and expected:find("^[\x80-\xBF]", from) do from = from + 1 end
  local may_look_alike = expected:find("^[\x80-\xFF]", at) or actual:find("^[\x80-\xFF]", at)
  local options = may_look_alike and ESCAPED or DOTTED
  local function excerpt(text) return (from > 1 and "..." or "") .. show.literal(text:sub(from), options) end
  while from < at and excerpt(expected) == excerpt(actual) do -- escapes have pushed it out of sight
    from = expected:find("[^\x80-\xBF]", from + 1) or at
  end
  return excerpt(expected), excerpt(actual), from > 1 and at or nil
end

---@param keys any[] innermost first
---@return string path such as `[2].left`
local function path_of(keys)
  local steps = {}
  for i = #keys, 1, -1 do
    local name = type(keys[i]) == "string" and keys[i]:match "^[A-Za-z_][A-Za-z0-9_]*$"
    steps[#steps + 1] = name and "." .. name or "[" .. show.literal(keys[i], PLAIN) .. "]"
  end
  return contrast.cut(table.concat(steps), MAX_TEXT)
end

---Two values whole if they are short, and otherwise just the place where they first differ.
---@param heading string
---@param expected any
---@param actual any
---@param tolerance? number
---@return string? problem nil if they are equal
function contrast.values(heading, expected, actual, tolerance)
  local difference = values.difference(expected, actual, tolerance)
  if not difference then return nil end
  local wanted, got, at = contrast.show(difference.expected), contrast.show(difference.actual), nil
  if type(difference.expected) == "string" and type(difference.actual) == "string" then
    wanted, got, at = excerpts(difference.expected, difference.actual)
  elseif wanted == got and #wanted >= MAX_TEXT and type(difference.expected) ~= "table" then -- big numbers
    wanted, got, at = excerpts(tostring(difference.expected), tostring(difference.actual))
  end
  local path, byte = path_of(difference.keys), at and ", at byte " .. at or ""
  if path == "" then return contrast.lines(heading .. byte, wanted, got) end
  local whole, whole_actual = contrast.show(expected), contrast.show(actual)
  if math.max(#whole, #whole_actual) > MAX_WHOLE or whole == whole_actual or (wanted .. got):find "\\u{" then
    return contrast.lines(("%s at %s%s"):format(heading, path, byte), wanted, got)
  end
  return contrast.lines(("%s, first at %s"):format(heading, path), whole, whole_actual)
end

---@param heading string
---@param expected any[]
---@param actual any[]
---@param tolerance? number
---@param noun string what the items are
---@return string? problem nil if the lists differ only in order
function contrast.any_order(heading, expected, actual, tolerance, noun)
  local lacking, extra = values.unmatched(expected, actual, tolerance)
  if lacking == nil and extra == nil then return nil end
  if lacking ~= nil and extra ~= nil then
    return contrast.values(("%s: in any order, one %s differs"):format(heading, noun), lacking, extra, tolerance)
  end
  local sizes = ("%s: %d %s%s, in any order, where %d %s expected"):format(
    heading, rawlen(actual), noun, rawlen(actual) == 1 and "" or "s", #expected, #expected == 1 and "was" or "were")
  if rawlen(actual) == #expected then sizes = ("%s: in any order, the %ss differ"):format(heading, noun) end
  if lacking ~= nil then return ("%s\n  missing: %s"):format(sizes, contrast.show(lacking)) end
  return ("%s\n  one too many: %s"):format(sizes, contrast.show(extra))
end

---@param text string
---@param rules recursion.Case
---@return string[] lines as they are to be compared
---@return integer[] numbers where each was in the text
local function lines_of(text, rules)
  local lines, numbers, number = {}, {}, 0
  for whole in text:gmatch "[^\n]*\n?" do
    local line = rules.any_order and whole:gsub("\n$", "") or whole
    if rules.spaces == "loose" then line = ascii.trim(line):gsub("[\t\r ]+", " ") end
    number = number + 1
    if (rules.spaces == "loose" and line or whole) ~= "" then lines[#lines + 1], numbers[#lines + 1] = line, number end
  end
  numbers[#lines + 1] = (numbers[#lines] or 0) + 1
  return lines, numbers
end

---@param expected string
---@param actual string
---@param rules recursion.Case
---@return string? problem which shows the first line that differs
function contrast.printed(expected, actual, rules)
  if expected == actual then return nil end
  local heading, wanted = "printed the wrong text", lines_of(expected, rules)
  local got, numbers = lines_of(actual, rules)
  if rules.any_order then return contrast.any_order(heading, wanted, got, nil, "line") end
  local i = 1
  while wanted[i] and wanted[i] == got[i] do i = i + 1 end
  if not (wanted[i] or got[i]) then return nil end
  heading = ("%s at line %d"):format(heading, numbers[i])
  local left, right = excerpts(wanted[i] or "", got[i] or "")
  local nothing = i == 1 and "nothing" or "nothing more"
  return contrast.lines(heading, wanted[i] and left or nothing, got[i] and right or nothing)
end

return contrast
