-- How near a file's name is to one that a scenario asks for, given what browsers, editors and students do to names.
local ascii = require "recursion.ascii"

local names = {}

-- pairs_mod.lua; "pairs_mod (1).lua" or pairs_mod.lua.txt; ann_pairs_mod.lua or pairs_mod.txt
names.SAME, names.COPY, names.LOOSE = 1, 2, 3

local COPY_MARKS = { " *%([0-9]+%)$", "[-_ ]+copy[ 0-9]*$", "^copy of ", "[- ][0-9]+$" }

---@param text string in lower case
---@return string words each between two spaces
local function words_of(text)
  return ((" " .. text .. " "):gsub("[^a-z0-9\x80-\xFF]+", " "))
end

---Takes off an ending or a mark of copying.
---@param stem string
---@param ending string the one that is wanted
---@return string? shorter
---@return boolean? was_ending
local function peel(stem, ending)
  if ending ~= "" and stem:sub(-#ending) == ending then return stem:sub(1, -#ending - 1), true end
  if stem:find "%.txt$" then return stem:sub(1, -5) end
  for _, mark in ipairs(COPY_MARKS) do
    if stem:find(mark) then return (stem:gsub(mark, "")) end
  end
end

---@param wanted string a last name, as is the next
---@param actual string
---@return integer? nearness nil if it cannot be meant
function names.nearness(wanted, actual)
  wanted, actual = ascii.lower(wanted), ascii.lower(actual)
  if wanted == actual then return names.SAME end
  local ending = wanted:match "%.[a-z0-9]+$" or ""
  local words = words_of(wanted:sub(1, -#ending - 1))
  local stem, has_ending, is_loose = actual, false, false ---@type string?, boolean, boolean
  while stem do
    local shorter, was_ending = peel(stem, ending)
    local found = words_of(stem)
    if found:gsub(" ", "") == words:gsub(" ", "") then return has_ending and names.COPY or names.LOOSE end
    is_loose = is_loose or has_ending and found:find(words, 1, true) ~= nil
    stem, has_ending = shorter, has_ending or was_ending == true
  end
  return is_loose and names.LOOSE or nil
end

---@param name string
---@return boolean
function names.is_lua(name)
  name = ascii.lower(name)
  return (name:find "%.lua$" or name:find "%.lua%.txt$") ~= nil
end

return names
