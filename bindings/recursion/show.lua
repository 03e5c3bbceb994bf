-- Positions and values as people read them.
local core = require "recursion.core"

local show = {}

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
