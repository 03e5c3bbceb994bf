-- Reads traces in the paper style as people type them, a line at a time.
--
-- Two lines are compared piece by piece, a piece being what lies between two quote marks. The right
-- line says which pieces are inside a string: those must be exact, and in the rest spacing and case
-- are free. So nobody has to guess whether a mark in 'Madam, I'm Adam' ends the string.
local ascii = require "recursion.ascii"
local core = require "recursion.core"
local evaluate = require "recursion.trace.evaluate"

local transcript = {}

-- What word processors and web pages put in place of what was typed.
local PLAIN = {
  ["“"] = '"', ["”"] = '"', ["„"] = '"', ["‘"] = "'", ["’"] = "'", ["‚"] = "'", ["…"] = "...",
  ["–"] = "-", ["—"] = "-", ["−"] = "-", ["\u{2011}"] = "-",
  ["\u{A0}"] = " ", ["\u{202F}"] = " ", ["\u{2009}"] = " ", ["\u{200B}"] = "", ["\u{FEFF}"] = "",
  ["→"] = "->", ["⇒"] = "=>", ["⟶"] = "->", ["⟹"] = "=>", ["➔"] = "->", ["➜"] = "->", ["↦"] = "->", ["←"] = "<-",
  ["\u{F0E0}"] = "->", ["\u{F0E8}"] = "=>", ["："] = ":", ["≤"] = "<=", ["≥"] = ">=", ["≠"] = "~=", ["×"] = "*",
}

---@param text string
---@return string
local function plain(text)
  if not text:find "[\x80-\xFF]" then return text end
  return (core.compose(text):gsub("[\xC2\xC3\xE2\xEF][\x80-\xBF]+", PLAIN))
end

---@class recursion.Wording
---@field key string the same for texts that differ only in spacing, case and quote marks
---@field pieces string[]
---@field inside integer[] the pieces that are inside a string

---@param text string
---@return recursion.Wording
local function wording(text)
  local pieces, inside, opener = {}, {}, nil
  for piece, mark in (text .. '"'):gmatch "([^\"']*)([\"'])" do
    local slashes = #piece:reverse():match "^\\*"
    pieces[#pieces + 1] = slashes % 2 == 1 and piece:sub(1, -2) or piece
    if opener then inside[#inside + 1] = #pieces end
    if not opener then
      opener = mark
    elseif mark == opener and slashes % 2 == 0 then
      opener = nil
    end
  end
  return { key = ascii.lower((table.concat(pieces, '"'):gsub("[\t-\r ]", ""))), pieces = pieces, inside = inside }
end

transcript.wording = wording

---The wording of part of a right line. Its curly quotes are content: they open and close nothing.
---@param text string
---@return recursion.Wording
function transcript.expect(text)
  return wording((plain(text:gsub("\xE2\x80[\x98-\x9A\x9C-\x9E]", '\\"'))))
end

---@param right recursion.Wording
---@param given recursion.Wording
---@return boolean
function transcript.matches(right, given)
  if right.key ~= given.key then return false end
  for _, i in ipairs(right.inside) do
    if right.pieces[i] ~= given.pieces[i] then return false end
  end
  return true
end

-- ---- A call, a separator and a step ----

local MOST_BRACKETS = 20

---The `)` that ends a call. With an apostrophe or a bracket in a string, only the right calls can tell.
---@param text string
---@param own_calls table<string, recursion.Wording> by their keys
---@return integer?
local function end_of_call(text, own_calls)
  local at, first_outside = 0, nil
  for _ = 1, MOST_BRACKETS do
    at = text:find(")", at + 1, true)
    if not at then break end
    local call = wording(text:sub(1, at))
    if own_calls[call.key] then return at end
    if not first_outside and call.inside[#call.inside] ~= #call.pieces then first_outside = at end
  end
  local after_balanced = text:match "^[^(]*%b()()"
  return first_outside and math.max(first_outside, (after_balanced or 0) - 1) or text:find(")", 1, true)
end

local SEPARATORS = {
  "^:+=?", "^[-=~]+>+", "^=+", "^[|,;]+", "^%.%.%.+[ \t]+%f[^ \t]", "^%-+[ \t]", "^%-+%f[A-Za-z]", "^>+",
}

---@param text string what follows a call
---@return string step
---@return boolean has_separator
local function after_separator(text)
  text = ascii.trim(text)
  for _, separator in ipairs(SEPARATORS) do
    local _, last = text:find(separator)
    if last then return ascii.trim((text:sub(last + 1):gsub("^[ \t]*[-=]+>", ""))), true end
  end
  return text, false
end

---A call in the trace's own spelling, if its arguments are written another way: `[1, 2]`, `n = 3`, `1.0`.
---@param text string
---@param own_calls table<string, recursion.Wording>
---@return recursion.Wording
local function call_wording(text, own_calls)
  local typed, name, arguments = wording(text), text:match "^([^(]*)%((.*)%)$"
  if own_calls[typed.key] or not name then return typed end
  local nodes = evaluate.parse("f(" .. arguments .. ")")
  local values = nodes and nodes[1].tag == "call" and evaluate.constants_of { table.unpack(nodes[1], 2) }
  for _, spelling in ipairs { '"' .. arguments .. '"', values and evaluate.spell(values) or nil } do
    local respelt = wording(name .. "(" .. spelling .. ")")
    if own_calls[respelt.key] and arguments ~= "" then return respelt end
  end
  return typed
end

---@class recursion.WrittenLine
---@field number integer in the text
---@field text string as it was typed
---@field body string less the margin
---@field has_margin boolean
---@field depth? integer only for a call, as are the next three
---@field call? recursion.Wording
---@field call_text? string
---@field step? string which may be empty

---@param typed string a line that is not blank
---@param number integer
---@param own_calls table<string, recursion.Wording>
---@param needs_step boolean otherwise a call by itself is no title
---@return recursion.WrittenLine
local function read_line(typed, number, own_calls, needs_step)
  local text = plain(typed)
  text = text:match "^ *|(.*[^| ])[| ]*$" or text -- a row of a table
  text = text:match "^[ \t]*[0-9]+[.)][ \t]+([A-Za-z>[].*)$" or text:match "^[ \t]*[*-][ \t]+([A-Za-z>].*)$" or text
  local digits, marks, body = text:match "^[ \t]*%[[ \t]*([0-9]+)[ \t]*%]([ \t>]*)(.*)$"
  if not (marks and marks:find ">") then digits, marks, body = nil, text:match "^([ \t>]*)(.*)$" end
  local depth = digits and math.tointeger(tonumber(digits)) or select(2, marks:gsub(">", ""))
  local line = { number = number, text = typed, body = body, has_margin = depth > 0 }
  if not body:find "^[^ \t(]+[ \t]*%(" then return line end
  local last = end_of_call(body, own_calls) or #body
  local call, step, has_separator = call_wording(body:sub(1, last), own_calls), after_separator(body:sub(last + 1))
  local is_own = own_calls[call.key] ~= nil
  if depth > 0 or step ~= "" and (has_separator or is_own or step:find "^return") or not needs_step and step == "" then
    line.depth, line.call, line.call_text, line.step = depth, call, body:sub(1, last), step
  end
  return line
end

---The lines that are not blank, one at a time.
---@param text string valid UTF-8
---@param own_calls table<string, recursion.Wording>
---@param needs_step boolean
---@return fun(): recursion.WrittenLine?
function transcript.lines(text, own_calls, needs_step)
  local next_line, number = (text:gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n") .. "\n"):gmatch "([^\n]*)\n", 0
  return function()
    for typed in next_line do
      number = number + 1
      if plain(typed):find "[^\t-\r ]" then
        return read_line(typed:match "^.*[^\t-\r ]", number, own_calls, needs_step)
      end
    end
  end
end

return transcript
