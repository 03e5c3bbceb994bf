-- Random scripted puzzles: a random graph whose numbered nodes are dressed as states of some type.
local dice = require "tests.random.dice"

local chance, pick, random = dice.chance, dice.pick, math.random

local scripts = {}

-- Each turns a number into a state, and back. `turn` varies the spelling of equal states.
local COSTUMES = {
  { function(n) return n end, function(state) return state end },
  { function(n) return math.mininteger + n end, function(state) return state - math.mininteger end },
  { function(n, turn) return turn % 2 == 0 and n << 40 or (n << 40) + 0.0 end, function(state) return state >> 40 end },
  { function(n) return ("\0"):rep(n - 1) end, function(state) return #state + 1 end },
  { function(n) return n % 2 == 0 and n or tostring(n + 1) end,
    function(state) return type(state) == "string" and tonumber(state) - 1 or state end },
  { function(n, turn) return { n // 5, turn % 2 == 0 and n % 5 or n % 5 + 0.0 } end,
    function(state) return math.tointeger(state[1] * 5 + state[2]) end },
  { function(n, turn)
      local state, fields = {}, { "a", "b", "c", 7, true }
      for i = 1, #fields do state[fields[(i + turn) % #fields + 1]] = n % 2 == 0 end
      state.inner = { { half = n / 2 }, {} }
      return state
    end,
    function(state) return math.tointeger(state.inner[1].half * 2) end },
}

local function random_edges(size, style)
  local reach, costs = pick { 2, 4, 10 }, chance(0.5) and pick { { 1, 1, 2, 3, 10 }, { 0, 0, 1, 1, 2 } }
  local edges = dice.list(size, function() return {} end)
  for from = 1, size do
    for _ = 1, pick { 0, 1, 2, 2, 2, 3, 3, 4 } do
      local to = math.max(1, math.min(size, from + random(style == "any" and -reach // 2 or 0, reach)))
      local name, cost = chance(0.5) and "to " .. to or nil, costs and pick(costs) or nil
      table.insert(edges[from], { to = to, name = name, cost = cost })
      if style == "both ways" then table.insert(edges[to], { to = from, cost = cost }) end
    end
  end
  return edges
end

function scripts.scripted()
  local style = pick { "forward", "both ways", "both ways", "any" }
  local edges = random_edges(pick { 12, 25, 60, 250 }, style)
  local dress, undress = table.unpack(pick(COSTUMES))
  return {
    start = dress(1, 0),
    reversible = style == "both ways" and chance(0.8) or nil,
    moves = function(state, emit)
      for turn, edge in ipairs(edges[undress(state)]) do emit(dress(edge.to, turn), edge.name, edge.cost) end
    end,
  }
end

return scripts
