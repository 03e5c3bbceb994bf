-- Families of random boards. Each function returns a definition for R.puzzle; most leave the goal to
-- tests.random.cases, which chooses one that can be reached. Between them they use every rule of one row, and
-- have each property that a speed-up rests on, as well as near misses of it.
local dice = require "tests.random.dice"
local parts = require "tests.random.parts"
local Board = require "tests.reference.board"
local symmetry = require "tests.reference.symmetry"

local chance, pick, random = dice.chance, dice.pick, math.random

local PIECES, SLIDES, OTHERS, DIRECTIONS = parts.PIECES, parts.SLIDES, parts.OTHERS, parts.DIRECTIONS
local rectangle, with_holes, size_of, filled = parts.rectangle, parts.with_holes, parts.size_of, parts.filled
local scattered, typed, labelled, rule_from = parts.scattered, parts.typed, parts.labelled, parts.rule_from
local any_template, any_where, any_path = parts.any_template, parts.any_where, parts.any_path
local with_reverses, symmetric_shape, made_symmetric = parts.with_reverses, parts.symmetric_shape, parts.made_symmetric

local boards = {}

function boards.anything()
  local shape = with_holes(rectangle(random(2, 5), random(1, 4)), pick { 0, 0, 0.2 })
  local kinds, size = dice.some(PIECES, random(4)), size_of(shape)
  local function along() return chance(0.15) and any_path(size) or pick(DIRECTIONS) end
  local rules = dice.list(random(4), function()
    local rule = rule_from(chance(0.25) and any_template() or pick(pick { SLIDES, OTHERS }), kinds)
    rule.along = chance(0.6) and along() or nil
    rule.where = chance(0.3) and any_where(kinds) or nil
    return rule
  end)
  return labelled {
    start = typed(scattered(shape, kinds, random(0, size - 1))),
    rules = chance(0.25) and with_reverses(rules) or rules,
    along = chance(0.7) and along() or nil,
    where = any_where(kinds),
    wrap = chance(0.25) and pick { "x", "y", "xy" } or nil,
  }
end

-- Boards that are no grid: pieces slide or turn along tracks and rings that cross.
function boards.tracks()
  local size, kinds = random(5, 10), dice.some(PIECES, random(4))
  local rules = dice.list(random(3), function()
    local rule = rule_from(pick { "x_ -> _x", "x_ -> _x", "x?_ -> _?x", "xy -> yx", "xy_ -> __x", "P_ -> _P" }, kinds)
    rule.along = chance(0.5) and any_path(size) or { any_path(size), any_path(size) }
    return rule
  end)
  return labelled {
    start = scattered(rectangle(size, 1), kinds, random(3)),
    rules = chance(0.5) and with_reverses(rules) or rules,
    where = { x = "?", y = "?" },
  }
end

-- Every move can be taken back, or all but one kind of move.
function boards.reversible()
  local shape = with_holes(rectangle(random(2, 7), random(1, 3)), pick { 0, 0.15 })
  local kinds = dice.some(PIECES, random(5))
  local rules = dice.list(random(3), function(i) return rule_from(i == 1 and "x_ -> _x" or pick(SLIDES), kinds) end)
  local both_ways = chance(0.5)
  if not both_ways then with_reverses(rules) end
  if chance(0.2) then rules[#rules + 1] = rule_from(pick(OTHERS), kinds) end
  return labelled {
    start = scattered(shape, kinds, pick { 1, 1, 1, 2, 3 }),
    rules = rules,
    along = both_ways and pick { "orthogonal", "orthogonal", { "orthogonal", "diagonal" } } or { "right", "down" },
    where = { x = "?", y = "?" },
    wrap = chance(0.15) and pick { "x", "xy" } or nil,
  }
end

-- Pieces only advance, by steps and hops of different lengths, so one position lies at several depths.
function boards.forward()
  local height = pick { 1, 1, 2, 3 }
  local shape = with_holes(rectangle(random(3, 11 // height + 1), height), pick { 0, 0, 0.1 })
  local gaps, size = pick { 1, 2, 2, 3 }, size_of(shape)
  local frogs = random(math.max(1, size - gaps - 1))
  local cells = dice.list(size, function(i) return i <= frogs and "F" or i <= frogs + gaps and "_" or "T" end)
  if chance(0.2) then cells[random(size)] = "X" end
  local rules = { "F_ -> _F", "_T -> T_", pick { "F?_ -> _?F", "FT_ -> _TF" }, pick { "_?T -> T?_", "_FT -> TF_" } }
  if chance(0.4) then rules[5] = pick { "F??_ -> _??F", "FT -> TF", "F*_ -> _*F", "FT_ -> __F", "_F -> F_" } end
  return labelled {
    start = filled(shape, chance(0.7) and cells or dice.shuffled(cells)),
    rules = dice.shuffled(rules),
    along = { "right", "down" },
    wrap = chance(0.1) and "x" or nil,
  }
end

function boards.symmetric()
  local shape, along = symmetric_shape()
  local kinds = dice.some(PIECES, random(3))
  local start = scattered(shape, kinds, pick { 1, 2, size_of(shape) - 3, size_of(shape) - 2 })
  return labelled {
    start = typed(chance(0.6) and made_symmetric(start) or start),
    rules = dice.list(random(2), function() return rule_from(pick(pick { SLIDES, SLIDES, OTHERS }), kinds) end),
    along = along,
    where = any_where(kinds),
    wrap = along ~= "hex" and chance(0.1) and pick { "x", "xy" } or nil,
  }
end

-- Teams that one of the shape's symmetries exchanges, and rules and a goal that treat them alike, or nearly.
function boards.teams()
  local shape, along = symmetric_shape()
  if chance(0.25) then shape, along = rectangle(pick { 35, 48, 70, 100 }, 1), "horizontal" end
  local board, teams = Board.new { start = shape, rules = {} }, dice.some(PIECES, pick { 2, 2, 2, 3, 3, 4 })
  local image, moved = pick(symmetry.of_shape(board)), pick { 2, #teams }
  local rival = { _ = "_" }
  for i, team in ipairs(teams) do rival[team] = i <= moved and teams[i % moved + 1] or team end

  local cells, crowd = {}, size_of(shape) > 30 and 1 or pick { 0.3, 0.6, 1 }
  for first in ipairs(image) do
    local square = first
    local cell = image[square] ~= square and square ~= #image // 2 and chance(crowd) and pick(teams) or "_"
    while not cells[square] do cells[square], square, cell = cell, image[square], rival[cell] end
  end
  local start, goal = filled(shape, cells), filled(shape, dice.list(#cells, function(i) return rival[cells[i]] end))

  local rules = {}
  for _ = 1, random(2) do
    local text = rule_from(pick(pick { SLIDES, SLIDES, OTHERS }), teams)[1]
    for _ = 1, moved do
      rules[#rules + 1], text = { text }, text:gsub(utf8.charpattern, rival)
    end
  end
  if chance(0.15) then table.remove(rules) end
  local count = { count = { [pick { "_", pick(teams) }] = random(0, 3) } }
  return labelled {
    start = start, goal = pick { goal, goal, goal, count }, rules = rules, along = along,
    where = chance(0.7) and { x = "?", y = "?" } or any_where(teams), strict = false,
  }
end

-- Two teams that advance on each other, each the other's image in a half turn.
function boards.mirrored()
  local width, height = table.unpack(pick { { 7, 1 }, { 8, 1 }, { 9, 1 }, { 3, 3 }, { 4, 2 }, { 5, 2 }, { 36, 1 } })
  local size, cells = width * height, {}
  for i = 1, size // 2 do
    local cell = size > 30 and (i == 1 and "F" or i < 15 and "X" or "_") or pick { "F", "F", "F", "_", "_", "T", "X" }
    cells[i], cells[size + 1 - i] = cell, ({ F = "T", T = "F" })[cell] or cell
  end
  cells[size // 2 + 1] = cells[size // 2 + 1] or "_"
  local rules = { "F_ -> _F", "_T -> T_" }
  for _, pair in ipairs(dice.some({
    { "F?_ -> _?F", "_?T -> T?_" }, { "FT_ -> _TF", "_FT -> TF_" }, { "FX -> XF", "XT -> TX" }, { "FT -> TF" },
    { "Fx_ -> _xF", "_xT -> Tx_" }, { "FT_ -> __F", "_FT -> T__" },
  }, random(3))) do
    table.move(pair, 1, 2, #rules + 1, rules)
  end
  local start = filled(rectangle(width, height), cells)
  return labelled {
    start = start, goal = chance(0.8) and start:gsub("[FT]", { F = "T", T = "F" }) or nil, rules = rules,
    along = { "right", "down" }, where = { x = pick { "?", "FT", "T", "FX" } }, strict = false,
  }
end

-- Every move takes a piece off, or nearly every move.
function boards.pegs()
  local shape, along = symmetric_shape()
  local kinds = chance(0.7) and { "o" } or { "o", "A" }
  local start = scattered(shape, kinds, random(size_of(shape) // 2))
  local rules = { #kinds == 1 and pick { "oo_ -> __o", "_oo -> o__" } or "xy_ -> __x" }
  if chance(0.3) then rules[2] = pick { "ooo_ -> ___o", "o_ -> _o", "oo -> _o", "__o -> oo_" } end
  return labelled {
    start = chance(0.5) and made_symmetric(start) or start,
    rules = rules,
    along = along,
    where = { x = "?", y = "?" },
  }
end

-- The ways of writing each of the four classic rules, for a line read forwards and backwards.
local function classic_rules(forwards, backwards)
  local function spellings(text, where)
    local before, after = text:match "^(.*) %-> (.*)$"
    if chance(0.7) then return { text, along = forwards, where = where } end
    return { before:reverse() .. " -> " .. after:reverse(), along = backwards, where = where }
  end
  local rules = { spellings "F_ -> _F", spellings "_T -> T_" }
  for _, hop in ipairs { "Fx_ -> _xF", "_xT -> Tx_" } do
    local hopped = pick { { "?" }, { "?" }, { "x" }, { "F", "T" } }
    for _, over in ipairs(hopped) do
      rules[#rules + 1] = spellings(hop:gsub("x", over), over == "x" and { x = pick { "?", "FT", "TF" } } or nil)
    end
  end
  return dice.shuffled(rules)
end

local NEAR_MISSES = {
  function(spec) table.remove(spec.rules) end,
  function(spec) table.insert(spec.rules, { "F??_ -> _??F", along = spec.along }) end,
  function(spec) table.insert(spec.rules, { "_FT -> FT_", along = spec.along }) end,
  function(spec) table.insert(spec.rules, { "_F -> F_", along = spec.along }) end,
  function(spec) spec.rules[1][1] = spec.rules[1][1]:gsub("%?", "*") end,
  function(spec) spec.wrap = "xy" end,
  function(spec) spec.goal = nil end,
  function(spec) spec.goal = spec.goal:gsub("[FT]", "*", 2) end,
  function(spec) spec.goals, spec.goal = { spec.goal, spec.goal:gsub("T(/?)_(/?)F", "F%1_%2T") .. "" }, nil end,
  function(spec) spec.start, spec.goal = spec.start:gsub("F", "_", 1), spec.goal:gsub("F", "_", 1) end,
}

-- The classic line, whose dead positions the engine cuts, in odd spellings and from odd starts.
function boards.frog_line()
  local frogs, toads = random(5), random(5)
  local cells = Board.cells(("F"):rep(frogs) .. "_" .. ("T"):rep(toads))
  local goal = Board.cells(("T"):rep(toads) .. "_" .. ("F"):rep(frogs))
  for _ = 1, pick { 0, 0, 1, 1, 2, 5 } do
    local a, b = random(#cells), random(#cells)
    cells[a], cells[b] = cells[b], cells[a]
  end
  local way = pick { { "right", "left", "" }, { "right", "left", "" }, { "left", "right", "" }, { "down", "up", "/" } }
  local start, won = table.concat(cells, way[3]), table.concat(goal, way[3])
  if way[1] == "left" then start, won = start:reverse(), won:reverse() end
  local spec = { start = start, goal = won, rules = classic_rules(way[1], way[2]), along = way[1] }
  if chance(0.4) then pick(NEAR_MISSES)(spec) end
  return labelled(spec)
end

-- A long board, full of pieces that can all move, so that no packing makes its keys short. One gap wanders
-- along the rows, while a rare piece changes the order.
function boards.wide()
  local size, kinds = pick { 34, 45, 63, 64, 65, 70, 100, 129, 140, 260 }, dice.some(PIECES, pick { 2, 2, 3, 4, 7, 12 })
  local cells = dice.list(size, function() return pick(kinds) end)
  for _, rare in ipairs { "Y", "Z", "_" } do cells[random(size)] = rare end
  local rules = { { "x_ -> _x", along = pick { "horizontal", "horizontal", "right", "left" } } }
  if #kinds == 2 and chance(0.5) then
    for i, cell in ipairs(cells) do cells[i] = (cell == "Y" or cell == "Z") and kinds[1] or cell end
    rules[2] = { (("PQPQ_ -> _QPQP"):gsub("[PQ]", { P = kinds[1], Q = kinds[2] })), along = "right" }
  else
    rules[2] = { pick { "Y -> Z", "Y?_ -> _?Y", "Z_ -> __", "Y_ -> _Z" }, along = "horizontal" }
  end
  return labelled { start = table.concat(cells), rules = rules, where = { x = "?" } }
end

-- A large board with a few pieces, some of which are taken.
function boards.sparse()
  local shape = with_holes(rectangle(random(7, 14), random(6, 11)), pick { 0, 0, 0.2 })
  local pieces = pick { { "K", "o" }, { "K", "o", "o" }, { "K", "o", "A" }, { "K" } }
  return labelled {
    start = scattered(shape, pieces, size_of(shape) - #pieces),
    rules = { "K_ -> _K", pick { "Ko -> _K", "Kx -> _K", "K?_ -> _?K" } },
    along = pick { "knight", "orthogonal", { "right", "down" }, { "right", "down", { 1, 1 } }, "diagonal" },
    where = { x = "?" },
  }
end

return boards
