-- Positions and values as people read them.
local core = require "recursion.core"

local show = {}

---Whether a row or column is all "#". Drawn as spaces it would be lost, and the shape with it.
---@param rows string[]
---@return boolean
local function has_hollow_line(rows)
  local filled, width = {}, 0
  for _, row in ipairs(rows) do
    if not row:find "[^#]" then return true end
    width = 0
    for _, code in utf8.codes(row) do
      width = width + 1
      filled[width] = filled[width] or code ~= ("#"):byte()
    end
  end
  for x = 1, width do
    if not filled[x] then return true end
  end
  return false
end

---A board's position, a row to a line, which can be read back as a picture.
---@param position string
---@return string
function show.board(position)
  if not position:find("#", 1, true) then return (position:gsub("/", "\n")) end
  local rows = {}
  for row in position:gmatch "[^/]+" do rows[#rows + 1] = row end
  if not has_hollow_line(rows) then
    for y, row in ipairs(rows) do rows[y] = row:match "^.*[^#]":gsub("#", " ") end
  end
  return table.concat(rows, "\n")
end

---@class recursion.ShowOptions
---@field most? integer bytes, after which the text ends in "..."; by default there is no limit
---@field exact? boolean all the digits of a float, and escapes for the characters that cannot be seen
---@field ascii? boolean escapes for all that is not ASCII, which tells a Latin letter from its Cyrillic twin
---@field dots? boolean a middle dot for each space in a string
---@field tostring? boolean a table's `__tostring` is used. Otherwise no code of the value's owner runs

---A value on one line, as it would be written in Lua, with a table's keys in order.
---@type fun(value: any, options?: recursion.ShowOptions): string
show.literal = core.show

local IN_FULL = { tostring = true }

---A value in full, such as a scripted puzzle's state: a string as it is, and anything else as Lua would write it.
---@param value any
---@return string
function show.value(value)
  local metatable = getmetatable(value)
  if type(value) == "string" or type(metatable) == "table" and metatable.__tostring then return tostring(value) end
  return core.show(value, IN_FULL)
end

return show
