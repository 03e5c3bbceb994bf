-- The values of two games as one would write them in plain Lua: memoised, with canonical forms interned.
local games = {}

local interned, made = {}, 0

local function at_most(a, b)
  local answer = a.below[b]
  if answer ~= nil then return answer end
  answer = true
  for _, option in ipairs(a.left) do
    if at_most(b, option) then answer = false break end
  end
  for _, option in ipairs(answer and b.right or {}) do
    if at_most(option, a) then answer = false break end
  end
  a.below[b] = answer
  return answer
end

local function at_least(a, b)
  return at_most(b, a)
end

local function by_age(a, b)
  return a.id < b.id
end

local function undominated(options, as_good)
  local kept = {}
  for option in pairs(options) do
    local is_dominated = false
    for rival in pairs(options) do
      if rival ~= option and as_good(rival, option) then is_dominated = true break end
    end
    if not is_dominated then kept[#kept + 1] = option end
  end
  table.sort(kept, by_age)
  return kept
end

local function form_of(left, right)
  left, right = undominated(left, at_least), undominated(right, at_most)
  local ids = {}
  for _, option in ipairs(left) do ids[#ids + 1] = option.id end
  ids[#ids + 1] = "|"
  for _, option in ipairs(right) do ids[#ids + 1] = option.id end
  local key = table.concat(ids, ",")
  if not interned[key] then
    made = made + 1
    interned[key] = { left = left, right = right, id = made, below = {} }
  end
  return interned[key]
end

local function unreversed(game, side, other, as_good)
  local kept = {}
  local function add(option)
    for _, reply in ipairs(option[other]) do
      if as_good(game, reply) then
        for _, further in ipairs(reply[side]) do add(further) end
        return
      end
    end
    kept[option] = true
  end
  for _, option in ipairs(game[side]) do add(option) end
  return kept
end

-- `left` and `right` are sets of canonical forms.
local function canonical(left, right)
  local game = form_of(left, right)
  game.canonical = game.canonical
    or form_of(unreversed(game, "left", "right", at_least), unreversed(game, "right", "left", at_most))
  return game.canonical
end

function games.toads_and_frogs(start)
  local memo = {}
  local function value(row)
    if memo[row] then return memo[row] end
    local left, right = {}, {}
    local function try(options, before, after)
      local at = row:find(before, 1, true)
      while at do
        options[value(row:sub(1, at - 1) .. after .. row:sub(at + #before))] = true
        at = row:find(before, at + 1, true)
      end
    end
    try(left, "T_", "_T")
    try(left, "TF_", "_FT")
    try(right, "_F", "F_")
    try(right, "_TF", "FT_")
    memo[row] = canonical(left, right)
    return memo[row]
  end
  return value(start)
end

-- A position has a bit for each covered square.
function games.domineering(width, height)
  local upright, flat, memo = {}, {}, {}
  for square = 0, width * height - 1 do
    if square + width < width * height then upright[#upright + 1] = (1 | 1 << width) << square end
    if square % width < width - 1 then flat[#flat + 1] = 3 << square end
  end
  local value
  local function options(covered, dominoes)
    local found = {}
    for i = 1, #dominoes do
      if covered & dominoes[i] == 0 then found[value(covered | dominoes[i])] = true end
    end
    return found
  end
  function value(covered)
    memo[covered] = memo[covered] or canonical(options(covered, upright), options(covered, flat))
    return memo[covered]
  end
  return value(0)
end

return games
