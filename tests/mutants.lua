-- Small changes to Lua source, one at a time: another operator or constant, or a dropped test, branch or statement.
local mutants = {}

local SWAPS = {
  ["=="] = { "~=", "<=", ">=" }, ["~="] = { "==" }, ["<"] = { "<=", ">", "==" }, ["<="] = { "<", ">=", "==" },
  [">"] = { ">=", "<", "==" }, ["+"] = { "-", "*" }, ["-"] = { "+", "" }, ["and"] = { "or" }, ["or"] = { "and" },
  ["not"] = { "" }, ["true"] = { "false", "nil" }, ["false"] = { "true", "nil" }, ["return"] = { "local _ =" },
  ["if"] = { "if false and", "if true or" }, ["then"] = { "and false then", "or true then" },
  ['"Frog"'] = { '"Toad"' }, ['"Toad"'] = { '"Frog"' }, ['"%a"'] = { '"%l"', '"%u"', '"%S"', '"%P"' },
  [":lower()"] = { "" }, is_frog = { "is_toad" }, is_toad = { "is_frog" }, frogs = { "toads" }, toads = { "frogs" },
  first = { "last" }, last = { "first" }, after = { "state" },
}

local TOKENS = { "^%-%-[^\n]*", '^"[^"]*"', "^:lower%(%)", "^[%w_]+", "^[=~<>]=", "^." }

local function replacements(token)
  local list = { table.unpack(SWAPS[token] or {}) }
  if token:find "^%d+$" then list = { token + 1, token - 1 } end
  if token:find '^"' then list[#list + 1] = '"x' .. token:sub(2) end
  return list
end

-- A list of { source, what }, each of which compiles.
function mutants.of(source)
  local list = {}
  local function add(first, last, new)
    local changed = source:sub(1, first - 1) .. new .. source:sub(last + 1)
    local _, line = source:sub(1, first):gsub("\n", "")
    local what = ("line %d: %s -> %s"):format(line + 1, source:sub(first, last), new)
    if load(changed) then list[#list + 1] = { source = changed, what = what } end
  end
  local at = 1
  while at <= #source do
    local token
    for _, pattern in ipairs(TOKENS) do token = token or source:match(pattern, at) end
    for _, new in ipairs(replacements(token)) do add(at, at + #token - 1, new) end
    at = at + #token
  end
  for first, after in source:gmatch "\n *()[^-\n ][^\n]*()" do add(first, after - 1, "") end
  return list
end

return mutants
