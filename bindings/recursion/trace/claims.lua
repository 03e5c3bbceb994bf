-- What a sentence says that a call gave: "The result is False.", "it crashes", "True, and no error".
--
-- The first thing that it claims is its answer. What is denied, or said to be what *should* happen, is no claim.
local ascii = require "recursion.ascii"
local evaluate = require "recursion.trace.evaluate"

local claims = {}

claims.ERROR, claims.HEDGE = "<error>", "<hedge>"

---@param words string
---@return table<string, true>
local function set_of(words)
  local set = {}
  for word in words:gmatch "[^ \n]+" do set[word] = true end
  return set
end

local STRONG_CUES = set_of [[result results answer output outputs return returns returned returning gives give prints
  printed yields evaluates get got value produces final finally = ->]]
local WEAK_CUES = set_of "is are was be equals has so therefore thus hence :"
local FILLERS = set_of "is was be will to of a an the in : = -> then just string number boolean value"
local DENIALS = set_of "no not never without cannot neither nor"
local ASIDES = set_of "should expected expect correct ought supposed would instead rather because since if unless"
local BREAKS = set_of ", ; . ! ) but so and however yet though although therefore actually"
local COMMENTS = set_of "# -- // ("
local OPERATORS = set_of "+ - * / % ^ .. =="
local WORDS_FOR_VALUES = { ["true"] = "true", ["false"] = "false", ["nil"] = "", none = "", nothing = "" }

local ERROR_WORDS = { "error", "exception", "traceback", "crash", "^raise", "^throw", "^fail", "^overflow" }
local ERROR_PHRASES = {
  "out of range", "out of bounds", "attempt to index", "attempt to call", "attempt to perform", "attempt to compare",
  "attempt to concatenate", "attempt to get", "bad argument",
}

---@param word string in lower case
---@return boolean
local function is_error_word(word)
  for _, pattern in ipairs(ERROR_WORDS) do
    if word:find(pattern) then return not word:find "less$" end
  end
  return false
end

---@class recursion.Word
---@field text string in lower case
---@field typed string
---@field value? string its spelling, if it is a value
---@field is_plain? boolean it is a claim wherever it stands, unlike a number

local SHAPES = {
  "^[A-Za-z_][0-9A-Za-z_]*%b()", "^[A-Za-z_\x80-\xFF][0-9A-Za-z_'\x80-\xFF]*", "^%-?[0-9]+%.[0-9]+",
  "^%-?[0-9][0-9A-Za-z]*", '^%b""', "^%b''", "^%b{}", "^%b[]", "^[-=]+>", "^%-%-", "^//", "^==", "^%.%.", "^.",
}

---@param text string
---@return recursion.Word[]
local function words_of(text)
  local words, at = {}, text:find "[^\t-\r *`]"
  while at do
    local typed
    for _, shape in ipairs(SHAPES) do typed = typed or text:match(shape, at) end
    local lower = ascii.lower(typed):gsub("^[-=]+>$", "->")
    local is_call = lower:find "^[a-z_].*%)$"
    local word = { text = is_call and lower:match "^[^(]*" or lower, typed = typed, value = WORDS_FOR_VALUES[lower] }
    word.is_plain = lower == "true" or lower == "false"
    if typed:find "^%-?[0-9\"'{[]" then word.value = evaluate.respell(typed) end
    local before = words[#words - 1]
    if word.value and before and before.value and words[#words].text == "," and not (word.is_plain and before.is_plain
      and word.value == before.value) then
      before.value, words[#words] = before.value .. ", " .. word.value, nil -- several results
    else
      words[#words + 1] = word
    end
    at = text:find(typed:find "^%-?[0-9]" and "[^\t-\r `]" or "[^\t-\r *`]", at + #typed)
  end
  return words
end

---@param text string
---@return string text with a phrase that means an error, or no value, as one word
local function simplified(text)
  local lower = ascii.lower(text)
  for _, phrase in ipairs(ERROR_PHRASES) do
    local first, last = lower:find(phrase, 1, true)
    if first then return text:sub(1, first - 1) .. "error" .. text:sub(last + 1) end
  end
  return (text:gsub("[Nn]o value", "nothing"))
end

---@param words recursion.Word[]
---@param i integer
---@return boolean
local function is_denied(words, i)
  for k = i - 1, math.max(1, i - 4), -1 do
    if BREAKS[words[k].text] or words[k].text == ":" or words[k].text == "->" then break end
    if DENIALS[words[k].text] or words[k].text:find "n't$" then return true end
  end
  local following = words[i + 1] and (words[i + 1].text:find "^[-:=]$" and words[i + 2] or words[i + 1])
  return following ~= nil and not words[i].value and (following.text == "free" or following.text == "none")
end

---@param words recursion.Word[]
---@param i integer
---@return "strong"|"weak"|nil cue what shows the value there to be an answer
local function cue_for(words, i)
  if words[i + 1] and OPERATORS[words[i + 1].text] and words[i + 2] and words[i + 2].value then return nil end
  if i == 1 or i == 2 and words[1].text == "(" or words[i].is_plain then return "strong" end
  local k = i - 1
  while k > 1 and FILLERS[words[k].text] and not STRONG_CUES[words[k].text] do k = k - 1 end
  return STRONG_CUES[words[k].text] and "strong" or WEAK_CUES[words[i - 1].text] and "weak" or nil
end

---@param word recursion.Word
---@param expected? string
---@return string? claim
local function claim_of(word, expected)
  local may_be_error = not word.value or expected == claims.ERROR
  if expected == '"' .. word.typed .. '"' then return expected end
  return may_be_error and is_error_word(word.text) and claims.ERROR or word.value
end

---@param text string
---@param expected? string what is right, which lets a string be given without its quotes
---@return string? claim the spelling of some values, or claims.ERROR, or claims.HEDGE for two answers
---@return boolean is_strong it is plainly given as an answer
function claims.read(text, expected)
  local words, found, is_strong, in_aside = words_of(simplified(text:sub(1, 1000))), nil, false, false
  for i, word in ipairs(words) do
    if found and COMMENTS[word.text] then break end
    in_aside = ASIDES[word.text] or in_aside and not BREAKS[word.text]
    local claim = not in_aside and claim_of(word, expected)
    if claim and not is_denied(words, i) then
      local cue = claim == claims.ERROR and "strong" or cue_for(words, i)
      local is_alternative = found and (words[i - 1].text == "or" or words[i - 1].text == "/"
        or i > 2 and words[i - 2].text == "or")
      if is_alternative and claim ~= found then return claims.HEDGE, true end
      if cue and not is_strong then found, is_strong = claim, cue == "strong" end
    end
  end
  return found, is_strong
end

return claims
