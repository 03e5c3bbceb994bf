-- Checks the table given to R.puzzle, and tidies it into the one form that the C bindings read.
-- What the pictures and rules say is for the engine to check.
local check = require "recursion.check"

local definition = {}

---@alias recursion.Compass "right"|"left"|"down"|"up"|"horizontal"|"vertical"|"orthogonal"|"diagonal"|"knight"|"hex"
---@alias recursion.Direction recursion.Compass|integer[]|{ track: integer[] }|{ ring: integer[] }

---@class recursion.Rule
---@field [1] string "before -> after"
---@field along? recursion.Direction|recursion.Direction[] the directions in which it is read; default "right"
---@field where? table<string, string> for each variable, the pieces that it may stand for
---@field name? string
---@field cost? integer

---@class recursion.Definition
---@field start any a picture or, with `moves`, a state
---@field goal? any a picture, `{ count = {...} }`, a state, or a function of a position
---@field goals? any[] several of those
---@field rules? (string|recursion.Rule)[] makes it a board puzzle
---@field moves? fun(state: any, emit: fun(state: any, name: string?, cost: integer?)) makes it a scripted puzzle
---@field name? string
---@field heuristic? fun(position: any): number a lower bound on the cost that remains
---@field format? fun(state: any): string how a scripted puzzle's states are shown
---@field shapes? fun(state: any): recursion.Shape[] how pictures draw them
---@field reversible? boolean a promise that each move of a scripted puzzle can be undone at the same cost
---@field along? recursion.Direction|recursion.Direction[] for the rules that have none of their own
---@field where? table<string, string> likewise
---@field wrap? "x"|"y"|"xy"
---@field strict? boolean false accepts rules that fit nowhere, and pieces that never appear

local INT32_MAX = 0x7FFFFFFF

---@param each recursion.Checker
---@return recursion.Checker
local function list_of(each)
  return function(value, what)
    local list = {}
    for i, item in ipairs(check.list(value, what)) do list[i] = each(item, ("%s[%d]"):format(what, i)) end
    return list
  end
end

---A checker of tables keyed by piece, which makes a list of { key, value } in a fixed order.
---@param each recursion.Checker
---@return recursion.Checker
local function by_piece(each)
  return function(value, what)
    for key in pairs(check.table(value, what)) do
      if type(key) ~= "string" then
        check.fail('%s must have characters for keys, as in { x = ... } or { ["1"] = ... }, not %s', what,
          check.show(key))
      end
    end
    local list = {}
    for i, key in ipairs(check.sorted_keys(value)) do
      list[i] = { key = key, value = each(value[key], what .. "." .. key) }
    end
    return list
  end
end

local offsets = list_of(check.whole(-INT32_MAX, INT32_MAX))
local squares = list_of(check.whole(1, INT32_MAX))
local where = by_piece(check.string)
local counts = by_piece(check.whole(0, INT32_MAX))

---@type recursion.Checker
local function direction(value, what)
  if type(value) == "string" then return { name = value } end
  if type(value) ~= "table" then check.reject(value, what, "a name, a vector, a track or a ring") end
  if value[1] ~= nil then
    local vector = offsets(value, what)
    if #vector ~= 2 then check.fail("%s must be a vector of two numbers, { dx, dy }", what) end
    return { dx = vector[1], dy = vector[2] }
  end
  local path = check.options(value, { track = squares, ring = squares }, what)
  if (path.track == nil) == (path.ring == nil) then
    check.fail("%s must be a direction, { track = {...} } or { ring = {...} }", what)
  end
  return { squares = path.track or path.ring, ring = path.ring ~= nil }
end

local directions = list_of(direction)

---@type recursion.Checker
local function along(value, what)
  local is_list = type(value) == "table" and value[1] ~= nil and type(value[1]) ~= "number"
  return is_list and directions(value, what) or { direction(value, what) }
end

local RULE = { check.string, along = along, where = where, name = check.string, cost = check.whole(1, INT32_MAX) }

---@param value any
---@param number integer
---@param puzzle table gives `along` and `where` to a rule that has none
---@return table
local function tidy_rule(value, number, puzzle)
  local what = "rule " .. number
  if type(value) == "string" then value = { value } end
  if type(value) ~= "table" or value[1] == nil then
    check.reject(value, what, '"before -> after", or a table that begins with that')
  end
  local rule = check.options(value, RULE, what, { along = puzzle.along, where = puzzle.where })
  rule.text = rule[1]
  return rule
end

---@type recursion.Checker
local function board_goal(value, what)
  if type(value) == "string" then return { picture = value } end
  if type(value) ~= "table" or value.count == nil then
    check.reject(value, what, "a picture, { count = {...} } or a function (several go in goals)")
  end
  return check.options(value, { count = counts }, what)
end

local BOARD = {
  name = check.string, start = check.string, goal = check.any, goals = check.list, heuristic = check.func,
  rules = check.list, along = along, where = where, wrap = check.one_of("x", "y", "xy"), strict = check.boolean,
}

local SCRIPT = {
  name = check.string, start = check.any, goal = check.any, goals = check.list, heuristic = check.func,
  moves = check.func, format = check.func, reversible = check.boolean, shapes = check.func,
}

---Leaves the goals that are data in `goals`, and those that are functions in `tests`.
---@param tidy table
---@param check_goal recursion.Checker
local function split_goals(tidy, check_goal)
  if tidy.goal ~= nil and tidy.goals then check.fail "puzzle: give goal or goals, not both" end
  if tidy.goals and #tidy.goals == 0 then check.fail "puzzle: goals is empty; for no goal, leave it out" end
  local goals, tests = {}, {}
  for i, goal in ipairs(tidy.goals or { tidy.goal }) do
    if type(goal) == "function" then
      tests[#tests + 1] = goal
    else
      goals[#goals + 1] = check_goal(goal, "goal " .. i)
    end
  end
  tidy.goals, tidy.tests = goals, tests
end

---@param tidy table
local function finish_board(tidy)
  local rules, wrap = {}, tidy.wrap or ""
  for i, rule in ipairs(tidy.rules) do rules[i] = tidy_rule(rule, i, tidy) end
  tidy.rules, tidy.lenient = rules, tidy.strict == false
  tidy.wrap_x, tidy.wrap_y = wrap:find "x" ~= nil, wrap:find "y" ~= nil
end

---@param given recursion.Definition
---@return table tidy which has `rules` for a board, and `moves` for a scripted puzzle
function definition.tidy(given)
  check.table(given, "puzzle: the definition")
  if given.rules ~= nil and given.moves ~= nil then check.fail "puzzle: give rules or moves, not both" end
  local tidy = check.options(given, given.moves ~= nil and SCRIPT or BOARD, "puzzle")
  if tidy.start == nil then check.fail "puzzle: it needs a start" end
  if not (tidy.rules or tidy.moves) then check.fail "puzzle: it needs rules (for a board) or a moves function" end
  split_goals(tidy, tidy.rules and board_goal or check.any)
  if tidy.rules then finish_board(tidy) end
  return tidy
end

return definition
