-- Tells whether a call was recursive: whether some function was entered while already open.
--
-- A function is its code, so fresh closures of one definition are one function. A call is still open while a coroutine
-- that it resumed runs.
local core = require "recursion.core"
local exercises = require "recursion.exercises"

local reentry = {}

-- The events that are followed as files load. That is enough to fill a memo, and too few to slow a long demonstration.
local MAX_LOADING_EVENTS = 50000

---@param name string?
---@return function? exercise the module's own of that name, if it is one that can be traced
function reentry.exercise(name)
  return exercises.arguments[name] and exercises.public[name] or nil
end

---The calls that the definition of one of the module's exercises makes, which are at most `most`.
---@param name string
---@param args { n: integer }
---@param most integer
---@return integer
function reentry.calls_of_exercise(name, args, most)
  local exercise, tracer = reentry.exercise(name), require("recursion").tracer { max_calls = most }
  local ok, trace = pcall(tracer.trace, exercise, table.unpack(args, 1, args.n))
  return ok and trace.calls or 1
end

---@class recursion.OpenCall
---@field f function
---@field code string|false false if it is not the subject's
---@field is_tail boolean
---@field is_marked? boolean

---@class recursion.CallStack
---@field [integer] recursion.OpenCall
---@field open table<string, recursion.OpenCall> the outermost call of each code

---Closes the last call of `f`, the calls that an error unwound above it, and those that it replaced
---by tail calls: none of these has a return event of its own.
---@param stack recursion.CallStack
---@param f function
local function close(stack, f)
  local first = #stack
  while first > 0 and stack[first].f ~= f do first = first - 1 end
  if first == 0 then return end
  while first > 1 and stack[first].is_tail do first = first - 1 end
  for i = #stack, first, -1 do
    if stack.open[stack[i].code] == stack[i] then stack.open[stack[i].code] = nil end
    stack[i] = nil
  end
end

---@class recursion.Reentry
---@field found boolean
---@field lost_sight? boolean a file did too much as it loaded for all of it to be followed
---@field private sources table<string, true> the chunks whose functions count
---@field private named fun(): table<function, true> the functions that have names of their own
---@field private codes table<function, string|false>
---@field private stacks table<thread, recursion.CallStack>
---@field private recursed table<function, true> those under which recursion was seen as a file loaded
local Reentry = {}
Reentry.__index = Reentry

---@private
---@param f function
---@return string|false
function Reentry:code_of(f)
  local code = self.codes[f]
  if code == nil then
    code = self.sources[core.definition_of(f)] and string.dump(f) or false
    self.codes[f] = code
  end
  return code
end

---Two named functions that were made by one wrapper, such as a `memoise`, are still two.
---@private
---@param call recursion.OpenCall
---@param running thread
---@return boolean
function Reentry:is_open(call, running)
  for thread, stack in pairs(self.stacks) do
    local outer = stack.open[call.code]
    if outer and (thread == running or coroutine.status(thread) == "normal") then
      if outer.f == call.f then return true end
      local named = self.named()
      if not (named[outer.f] and named[call.f]) then return true end
      for _, other in ipairs(stack) do
        if other.f == call.f then return true end
      end
    end
  end
  return false
end

---@private
---@param event string
---@param f function
---@return recursion.CallStack? stack if this event enters a function that is open
function Reentry:follow(event, f)
  if event == "count" then return nil end
  local thread = coroutine.running()
  local stack = self.stacks[thread] or { open = {} }
  self.stacks[thread] = stack
  if event == "return" then return close(stack, f) end
  local call = { f = f, code = self:code_of(f), is_tail = event == "tail call" }
  local is_open = call.code and self:is_open(call, thread)
  stack[#stack + 1] = call
  if call.code then stack.open[call.code] = stack.open[call.code] or call end
  return is_open and stack or nil
end

---A watcher of files as they load. A demonstration there may fill a memo, and leave the call nothing to recurse for.
---@return recursion.GuardWatcher
function Reentry:loading_watcher()
  local events = 0
  return function(event, f)
    local stack = self:follow(event, f) or {}
    for i = #stack, 1, -1 do
      if stack[i].is_marked then break end
      stack[i].is_marked, self.recursed[stack[i].f] = true, stack[i].code and true or nil
    end
    events = events + 1
    self.lost_sight = events > MAX_LOADING_EVENTS
    return self.lost_sight
  end
end

---A watcher of the call itself, which retires at the first sign of recursion.
---@param also? table<function, true> functions of which any call counts
---@return recursion.GuardWatcher
function Reentry:watcher(also)
  return function(event, f)
    self.found = self.found or self.recursed[f] or also and also[f] or self:follow(event, f) ~= nil
    return self.found
  end
end

---@param sources table<string, true>
---@param named fun(): table<function, true>
---@return recursion.Reentry
function reentry.new(sources, named)
  local weak = { __mode = "k" }
  return setmetatable({
    found = false, sources = sources, named = named, recursed = {},
    codes = setmetatable({}, weak), stacks = setmetatable({}, weak),
  }, Reentry)
end

return reentry
