-- A question for tests.random.questions: who moves, by what path, and whether each block keeps its letter.
-- The other questions compare positions by their keys, in which blocks that are alike have lost their letters.
local lu = require "luaunit"

local SAMPLED = 8 -- the positions at which the moves are compared

local function written(position, mover)
  if not (mover and mover.piece) then return position end
  local path = table.concat(mover.path, " ")
  return ("%s: %s from %d to %d by %s"):format(position, mover.piece, mover.from, mover.to, path)
end

-- The moves from a position. Of those to one key, the first of the cheapest stands in the place of the first.
local function reference_moves(game, from)
  local list, costs, place_of = {}, {}, {}
  game:each_move(from, function(position, _, cost, _, _, mover)
    local key = game.key(position)
    if key == game.key(from) or cost >= (costs[key] or math.huge) then return end
    place_of[key], costs[key] = place_of[key] or #list + 1, cost
    list[place_of[key]] = written(position, mover)
  end)
  return list
end

local function check_solution(case, result)
  local from = case.graph[1].position
  if result.status ~= "solved" then return end
  lu.assertEquals(result:positions()[1], from)
  for _, position, move in result:steps() do
    lu.assertTableContains(reference_moves(case.game, from), written(position, move))
    from = position
  end
end

return function(case)
  if not case.game.squares then return end
  local expected = {}
  for i = 1, #case.graph, #case.graph // SAMPLED + 1 do
    expected[case.graph[i].position] = reference_moves(case.game, case.graph[i].position)
  end
  return expected, function(puzzle, options)
    if options.threads == 1 then check_solution(case, puzzle:solve { from = case.from }) end
    local answer = {}
    for position in pairs(expected) do
      answer[position] = {}
      for n, move in ipairs(puzzle:moves(position)) do answer[position][n] = written(move.position, move) end
    end
    return answer
  end
end
