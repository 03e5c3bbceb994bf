-- What running code does besides working out a value. A diagnosis needs to know: a repeated call is only wasted if
-- nothing happened in between, and equal arguments only prove that a recursion is stuck if nothing has changed.
local core = require "recursion.core"
local parser = require "recursion.trace.parser"

local effects = {}

-- The bits of engine/trace/log.h. Code with no source may change anything, though nothing was seen to happen.
local MAY_CHANGE, ACTS, OWN_TABLE = 1, 2, 4
effects.UNKNOWN = MAY_CHANGE

---Any other C function is taken to change something.
---@type table<function, integer>
effects.of_builtin = {}

---@param library table?
---@param bits integer
---@param names? string by default, all its functions
local function declare(library, bits, names)
  for name, f in pairs(library or {}) do
    if type(f) == "function" and (not names or names:find("%f[a-z]" .. name .. "%f[^a-z]")) then
      effects.of_builtin[f] = bits
    end
  end
end

declare(math, 0)
declare(math, MAY_CHANGE | ACTS, "random randomseed")
declare(string, 0)
declare(utf8, 0)
declare(getmetatable "", 0)
declare(table, 0, "concat pack unpack")
declare(_G, 0, "assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen select tonumber tostring type")
declare({ (ipairs {}) }, 0)
declare(table, MAY_CHANGE | ACTS | OWN_TABLE, "insert remove sort")
declare(_G, ACTS, "print")
declare(io, ACTS, "write flush")
declare(io and getmetatable(io.stderr).__index, ACTS, "write flush")
local big = getmetatable(core.big(0))
declare(type(big) == "table" and big or nil, 0)

---@param node recursion.Node
---@param definition recursion.ParsedFunction
---@return boolean whether it is a local that holds a table which the call made
local function is_own_table(node, definition)
  local variable = node.variable
  return variable and variable.owner == definition and variable.initial and variable.initial.tag == "table" or false
end

local EDITS = { insert = true, remove = true, sort = true }

---@param node recursion.Node
---@param definition recursion.ParsedFunction
---@return boolean whether it is a call such as `table.insert(mine, x)`
function effects.edits_own_table(node, definition)
  return node.tag == "call" and EDITS[parser.callee(node)] and node[2] and is_own_table(node[2], definition) or false
end

---@param clauses recursion.Node[]
---@param definition recursion.ParsedFunction
---@return boolean whether they assign to anything that outlives the call
function effects.assign_outside(clauses, definition)
  for _, clause in ipairs(clauses) do
    for _, target in ipairs(clause.targets or {}) do
      local is_local = target.variable and target.variable.owner == definition
      if not (is_local or target.tag == "index" and is_own_table(target[1], definition)) then return true end
    end
  end
  return false
end

---@param clauses recursion.Node[]
---@param definition recursion.ParsedFunction
---@return integer bits
function effects.of_clauses(clauses, definition)
  if effects.assign_outside(clauses, definition) then return MAY_CHANGE | ACTS end
  local own, others = false, false
  for _, clause in ipairs(clauses) do
    parser.walk(clause, function(node)
      local is_own = effects.edits_own_table(node, definition)
      own, others = own or is_own, others or not is_own and node.tag == "call" and EDITS[parser.callee(node)]
    end)
  end
  return own and not others and OWN_TABLE or 0
end

return effects
