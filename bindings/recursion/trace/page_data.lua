-- A trace as the JSON that its page reads. Each text is stated once, in `texts`, and known by its place there.
--
--   sources  [first line, [text of each line]]
--   rows     a call: [depth, head, step, outcome, failed, the call that it repeats, source, line in its caller,
--            line of its step, lines], where `lines` has three numbers for each line that it ran: how many calls it
--            had made by then, the line, and its locals.
local escape = require "recursion.escape"
local listings = require "recursion.trace.listings"
local styles = require "recursion.trace.styles"

local MOST_SOURCE_LINES, LONGEST_SOURCE_LINE, MOST_LINES = 5000, 1000, 200000

---@param character string
---@return string
local function json_escape(character)
  return ("\\u%04x"):format(character:byte())
end

---@class recursion.PageData
---@field texts string[] as JSON, with no `<` that could end its element
---@field numbers table<string, integer>
---@field sources string[] as JSON
---@field lines table<integer, integer[]> for each call
---@field is_cut boolean
local Data = {}
Data.__index = Data

---@param text string
---@return integer
function Data:number(text)
  if not self.numbers[text] then
    self.numbers[text] = #self.texts
    table.insert(self.texts, '"' .. text:gsub('[\0-\31\\"<>&]', json_escape) .. '"')
  end
  return self.numbers[text]
end

---@param lines string[]
---@param first integer
---@param last integer
---@return integer source its number, from 1
function Data:add_source(lines, first, last)
  local numbers, margin = {}, (lines[first] or ""):match "^[ \t]*"
  for i = first, math.min(last, first + MOST_SOURCE_LINES, #lines) do
    local line = lines[i]:sub(1, #margin) == margin and lines[i]:sub(#margin + 1) or lines[i]
    numbers[#numbers + 1] = self:number(styles.cut(escape.printable(line), LONGEST_SOURCE_LINE))
  end
  table.insert(self.sources, ("[%d,[%s]]"):format(first, table.concat(numbers, ",")))
  return #self.sources
end

---@param call integer
---@param children integer
---@param line integer
---@param locals string
function Data:add_line(call, children, line, locals)
  local list = self.lines[call] or {}
  self.lines[call] = table.move({ children, line, self:number(locals) }, 1, 3, #list + 1, list)
end

---@param calls recursion.TracedCall[] each gains its `listing`
---@param run recursion.Run
function Data:add_lua(calls, run)
  local sources, began, children = { [false] = 0 }, {}, {}
  for i, call in ipairs(calls) do
    local found = call.source and call.source.file.text ~= "" and call.source or false
    if found and not sources[found] then
      local last = found.first > 0 and found.last or math.maxinteger
      sources[found] = self:add_source(found.file.lines, math.max(found.first, 1), last)
    end
    call.listing, began[call.began], children[i] = sources[found], i, 0
  end
  local _, events, _, _, is_cut = run.log:summary()
  self.is_cut = is_cut
  for i = 1, run.options.lines and events or 0 do
    local event, owner, locals = run.log:event(i)
    local call = began[owner]
    if call and event.kind == "call" then children[call] = children[call] + 1 end
    if locals then self:add_line(call, children[call], event.line, locals) end
  end
end

---@param calls recursion.TracedCall[] each gains its `listing`, and the lines that a Lua function's would have
---@param run recursion.Run
function Data:add_exercise(calls, run)
  local listing = listings.of(calls[1].name, run.exercise, run.arguments[2])
  local source, children, count = self:add_source(listing.lines, 1, #listing.lines), {}, 0
  for i, call in ipairs(calls) do
    children[i] = {}
    if call.caller then table.insert(children[call.caller], call) end
  end
  for i, call in ipairs(calls) do
    local path, locals = listing.path(call, #children[i]), listing.parameter .. " = " .. call.args
    call.listing, self.is_cut = source, count > MOST_LINES
    for made = 0, #children[i] do
      for _, line in ipairs(path[made + 1] or {}) do
        call.step_line, count = line, count + 1
        if not self.is_cut then self:add_line(i, made, line, locals) end
      end
      if made < #children[i] then children[i][made + 1].called_at = call.step_line end
    end
  end
end

---@param calls recursion.TracedCall[]
---@param notice string?
---@param run recursion.Run
---@return string json
---@return boolean is_cut whether some lines were left out
return function(calls, notice, run)
  local data, rows = setmetatable({ texts = {}, numbers = {}, sources = {}, lines = {} }, Data), {}
  if run.inspector then data:add_lua(calls, run) else data:add_exercise(calls, run) end
  for i, call in ipairs(calls) do
    rows[i] = ("[%d,%d,%d,%d,%d,%d,%d,%d,%d,[%s]]"):format(
      call.depth, data:number(styles.head(call)), data:number(styles.step(call)),
      data:number(styles.outcome(call, notice)), call.ending == "error" and 1 or 0, call.repeats or 0, call.listing,
      call.called_at or 0, call.step_line or 0, table.concat(data.lines[i] or {}, ","))
  end
  return ('{"texts":[%s],\n"sources":[%s],\n"rows":[%s]}'):format(
    table.concat(data.texts, ","), table.concat(data.sources, ","), table.concat(rows, ",")), data.is_cut
end
