-- Every position that a reference board or script can reach, and every question about them, the slow
-- and obvious way. A graph lists its nodes { position, key, depth, moves, goal, distance, frees } in order
-- of depth. A move is { to, name, cost, squares }, and a route is a list of moves from the first node.
local Graph = {}
Graph.__index = Graph

function Graph:node(position, depth)
  local key = self.game.key(position)
  if not self.by_key[key] then
    self[#self + 1] = { position = position, key = key, depth = depth, moves = {} }
    self.by_key[key] = self[#self]
  end
  return self.by_key[key]
end

function Graph:expand(node)
  local place_of = {}
  self.game:each_move(node.position, function(position, name, cost, squares, rule)
    local to = self:node(position, node.depth + 1)
    if rule then self.rules_used[rule] = true end
    if to == node then return end
    place_of[to] = place_of[to] or #node.moves + 1
    local earlier = node.moves[place_of[to]]
    if not earlier or cost < earlier.cost then
      node.moves[place_of[to]] = { to = to, name = name, cost = cost, squares = squares }
    end
  end)
end

-- The cost and the free moves of the shortest way to a goal that begins with this move; nil if there is none.
local function by_way_of(move)
  if move.to.distance then return move.to.distance + move.cost, move.to.frees + (move.cost == 0 and 1 or 0) end
end

-- Marks the goals. Gives each node that can win its least cost to one and, at that cost, its fewest free moves.
function Graph:set_goals(goals)
  for _, node in ipairs(self) do
    node.goal = false
    for _, goal in ipairs(goals) do node.goal = node.goal or self.game.meets(node.position, goal) or false end
    node.distance, node.frees = node.goal and 0 or nil, node.goal and 0 or nil
  end
  repeat
    local changed = false
    for i = #self, 1, -1 do
      for _, move in ipairs(self[i].moves) do
        local node, cost, frees = self[i], by_way_of(move)
        if cost and (cost < (node.distance or math.huge) or cost == node.distance and frees < node.frees) then
          node.distance, node.frees, changed = cost, frees, true
        end
      end
    end
  until not changed
end

-- Returns nil if there are more than `most` positions.
function Graph.new(game, from, most)
  local graph = setmetatable({ game = game, by_key = {}, rules_used = {} }, Graph)
  graph:node(from or game.start, 0)
  for _, node in ipairs(graph) do
    graph:expand(node)
    if #graph > (most or math.huge) then return nil end
  end
  graph:set_goals(game.goals)
  return graph
end

---- Census ----

-- `class_of(position)`, if given, names the class of positions that count as one.
function Graph:census(class_of)
  local census, seen = { states = 0, layers = {}, goals = 0, dead_ends = 0 }, {}
  for _, node in ipairs(self) do
    local class = class_of and class_of(node.position) or node
    if not seen[class] then
      seen[class] = true
      census.states = census.states + 1
      census.layers[node.depth + 1] = (census.layers[node.depth + 1] or 0) + 1
      if node.goal then census.goals = census.goals + 1 end
      if not node.goal and #node.moves == 0 then census.dead_ends = census.dead_ends + 1 end
    end
  end
  return census
end

-- The most moves that any position needs, if no move is made from a goal; and the same of those that can win.
function Graph:depths_before_goals()
  local line, depths, deepest_winnable = { self[1] }, { [self[1]] = 0 }, 0
  for _, node in ipairs(line) do
    if node.distance then deepest_winnable = depths[node] end
    for _, move in ipairs(node.goal and {} or node.moves) do
      if not depths[move.to] then line[#line + 1], depths[move.to] = move.to, depths[node] + 1 end
    end
  end
  return depths[line[#line]], deepest_winnable
end

---- Routes ----

function Graph.is_best(node, move)
  local cost, frees = by_way_of(move)
  return cost ~= nil and cost == node.distance and frees == node.frees
end

function Graph.hint(node)
  for _, move in ipairs(node.moves) do
    if Graph.is_best(node, move) then return move end
  end
end

-- The first in move order of the cheapest solutions.
function Graph:shortest()
  local route, node = {}, self[1]
  if not node.distance then return nil end
  while not node.goal do
    route[#route + 1] = Graph.hint(node)
    node = route[#route].to
  end
  return route
end

function Graph:depth_first()
  local route, seen = {}, {}
  local function search(node)
    if seen[node] then return false end
    seen[node] = true
    if node.goal then return true end
    for _, move in ipairs(node.moves) do
      route[#route + 1] = move
      if search(move.to) then return true end
      route[#route] = nil
    end
    return false
  end
  return search(self[1]) and route or nil
end

-- The solutions that repeat no position, in move order, and whether those are all: there can be far too
-- many, so it gives up after `effort` steps. `allows(node, move, cost so far)` may leave moves out.
function Graph:solutions(effort, allows)
  local found, route, on_route = {}, {}, {}
  local function search(node, cost)
    effort = effort - 1
    if node.goal then
      found[#found + 1] = { table.unpack(route) }
      return
    end
    on_route[node] = true
    for _, move in ipairs(node.moves) do
      if effort > 0 and not on_route[move.to] and (not allows or allows(node, move, cost)) then
        route[#route + 1] = move
        search(move.to, cost + move.cost)
        route[#route] = nil
      end
    end
    on_route[node] = nil
  end
  search(self[1], 0)
  return found, effort > 0
end

---- Counting ----

local function add_decimals(a, b)
  local sum, carry = "", 0
  for place = 1, math.max(#a, #b) do
    carry = carry + (tonumber(a:sub(-place, -place)) or 0) + (tonumber(b:sub(-place, -place)) or 0)
    sum, carry = carry % 10 .. sum, carry // 10
  end
  return carry > 0 and carry .. sum or sum
end

-- The number of solutions in decimal, or "infinite". `allows(node, move)` may leave moves out.
function Graph:count(allows)
  local counts, infinite = {}, false
  local function count(node)
    if node.goal then return "1" end
    if not node.distance then return "0" end
    if counts[node] == "open" then
      infinite = true
      return "0"
    elseif not counts[node] then
      counts[node] = "open"
      local sum = "0"
      for _, move in ipairs(node.moves) do
        if not allows or allows(node, move) then sum = add_decimals(sum, count(move.to)) end
      end
      counts[node] = sum
    end
    return counts[node]
  end
  local total = count(self[1])
  return infinite and "infinite" or total
end

return Graph
