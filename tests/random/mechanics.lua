-- Families of random boards for the rest of the notation: rules of several rows, changes, cycles, blocks, chains
-- and slides. Any of them may also have a rule of another family, walls, words and free moves.
local boards = require "tests.random.boards"
local dice = require "tests.random.dice"
local parts = require "tests.random.parts"
local Board = require "tests.reference.board"
local symmetry = require "tests.reference.symmetry"

local chance, pick, random = dice.chance, dice.pick, math.random

local mechanics = {}

local function bare(picture)
  return Board.new { start = picture, rules = {} }
end

local function table_of(rule)
  return type(rule) == "string" and { rule } or rule
end

---- What any board may have ----

-- Between neighbours, though never within a block, and often as symmetric as the board.
local function add_walls(spec)
  local board, walls = Board.new(spec), {}
  local cells, images = board.cells(board.start), symmetry.of_shape(board)
  local function add(a, b)
    board.walls = walls
    if a == b or board:is_walled(a, b) or (cells[a] == cells[b] and board.block_of[cells[a]]) then return end
    walls[#walls + 1] = { a, b }
  end
  images = pick { { images[1] }, { images[1], pick(images) }, images }
  for _ = 1, random(#cells // (2 * #images) + 1) do
    local a = random(#cells)
    local b = board:shifted(a, table.unpack(pick { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 } }))
    for _, image in ipairs(b and images or {}) do add(image[a], image[b]) end
  end
  spec.walls = walls[1] and walls
end

local function free_a_rule(spec)
  local number = random(#spec.rules)
  spec.rules[number] = table_of(spec.rules[number])
  spec.rules[number].cost = 0
end

-- One word begins another, some are numbers, and some stay one character.
local WORDS = { A = "ant", B = "antler", o = "10", ["1"] = "100", ["é"] = "été", F = "frog", x = "any", a = "Cao" }

local function spaced(text)
  return (text:gsub(" ", ""):gsub(utf8.charpattern, function(c) return (WORDS[c] or c) .. " " end):gsub("%- >", "->"))
end

local function pieces_in_words(map)
  local worded = {}
  for key, pieces in pairs(map or {}) do worded[WORDS[key] or key] = spaced(pieces):sub(1, -2) end
  return map and worded
end

local function put_in_words(spec)
  local function picture(text) return (spaced(bare(text).start):gsub("/", pick { "/", "\n", " \r\n  " })) end
  spec.words, spec.start, spec.where = true, picture(spec.start), pieces_in_words(spec.where)
  spec.goal, spec.goals = type(spec.goal) == "string" and picture(spec.goal) or nil, nil
  for i, given in ipairs(spec.rules) do
    local rule = table_of(given)
    rule[1], rule.blocks = rule[1] and spaced(rule[1]), rule.blocks and spaced(rule.blocks)
    spec.rules[i], rule.where, rule.change = rule, pieces_in_words(rule.where), pieces_in_words(rule.change)
  end
end

local function varied(spec, share)
  if chance(share) then add_walls(spec) end
  if chance(share / 2) then free_a_rule(spec) end
  if chance(share / 2) then put_in_words(spec) end
  return spec
end

local function finished(spec)
  spec.rules = dice.shuffled(spec.rules)
  return varied(parts.labelled(spec), 0.3)
end

local function any_wrap(share)
  return chance(share) and pick { "x", "y", "xy" } or nil
end

---- Rules. In a template, P and Q are pieces, and x and y are variables. ----

local STRAIGHT = { "right", "left", "down", "up", "horizontal", "vertical", "orthogonal", "orthogonal", "orthogonal" }

local PICTURES = {
  "P_/P_ -> _P/_P", "x_/y_ -> _x/_y", "x#/#_ -> _#/#x", "xy/_* -> _x/y*", "x_/?# -> _x/?#", "#_/x* -> #x/_*",
  "P#_ -> _#P", "x##_ -> _##x", "#x_ -> #_x", "x_# -> _x#", "x/_ -> _/x", "#?#/x*_ -> #?#/_*x", "PQ/QP -> QP/PQ",
  "x_/## -> _x/##", "P_/_# -> _P/P#", "xx/__ -> __/xx", "P#/#Q -> _#/#P", "x#y -> y#x",
}
local CLIPPED = { "*x_ -> *_x", "***/*x_/*** -> ***/*_x/***", "#*#/*P*/#*# -> #*#/*_*/#*#", "*#P#_ -> *#_#P" }
local STAMPS = { "#*#/***/#*#", "#*#/***/#*#", "***", "*#*/#*#/*#*", "***/*P*/***", "*?*", "#*#/#**/###", "**_**" }
local MOVERS = {
  "P_ -> _P", "x_ -> _x", "x_ -> _x", "x?_ -> _?x", "P?_ -> _?P", "PP_ -> __P", "xy_ -> __x", "_?x -> x?_",
  "PQ_ -> _PQ", "x#_ -> _#x", "P_ -> QP", "x__ -> _x_", "x_? -> _x?", "PQ_ -> _PP", "?x_ -> ?_x",
}

-- Sends some contents round, or all one way.
local function any_change(kinds)
  local contents, change = dice.some({ "_", table.unpack(kinds) }, random(2, 3)), {}
  for i = 1, #contents - pick { 0, 0, 0, 1 } do change[contents[i]] = contents[i % #contents + 1] end
  return change
end

local function with(rule, keys)
  for key, value in pairs(keys) do rule[key] = value end
  return rule
end

local function picture_rule(kinds)
  local clip = chance(0.2) or nil
  return with(parts.rule_from(pick(clip and CLIPPED or PICTURES), kinds), {
    along = pick(STRAIGHT), clip = clip, change = chance(0.15) and any_change(kinds) or nil,
  })
end

local function stamp_rule(kinds)
  return with(parts.rule_from(pick(STAMPS), kinds), {
    along = pick { "right", "right", "orthogonal", "down" }, clip = chance(0.8) or nil, change = any_change(kinds),
  })
end

local function cycle_rule(kinds, size)
  local squares, cycles = dice.shuffled(dice.list(size, function(i) return i end)), {}
  for i = 1, pick { 1, 1, 2, 3 } do
    local length = math.min(pick { 1, 2, 2, 3, 4, size }, #squares)
    cycles[i] = length > 0 and dice.list(length, function() return table.remove(squares) end) or nil
  end
  local has_single = false
  for _, cycle in ipairs(cycles) do has_single = has_single or #cycle == 1 end
  return { cycles = cycles, change = (has_single or chance(0.2)) and any_change(kinds) or nil }
end

local function going_on(rule)
  return with(rule, pick {
    { chain = true }, { chain = true }, { chain = true }, { chain = "straight" }, { slide = true },
    { chain = true, slide = true }, {},
  })
end

local function mover_rule(kinds)
  local template = pick(MOVERS)
  local rule = parts.rule_from(template, kinds)
  return template == "P_ -> QP" and #kinds == 1 and rule or going_on(rule) -- a piece that is only copied is no mover
end

local function small_shape()
  return parts.with_holes(parts.rectangle(random(2, 5), random(2, 4)), pick { 0, 0, 0.15 })
end

-- A board with up to `most` rules from one maker, and sometimes one from any.
local function board_of(shape, maker, most, keys)
  local kinds, size = dice.some(parts.PIECES, pick { 1, 2, 2, 3 }), parts.size_of(shape)
  local rules = dice.list(random(most), function() return maker(kinds, size) end)
  if chance(0.3) then table.insert(rules, pick { picture_rule, stamp_rule, cycle_rule, mover_rule }(kinds, size)) end
  local start = parts.scattered(shape, kinds, random(0, size - 1))
  return finished(with({
    start = parts.typed(chance(0.3) and parts.made_symmetric(start) or start), rules = rules,
    along = "orthogonal", where = parts.any_where(kinds), wrap = any_wrap(0.15),
  }, keys or {}))
end

---- Blocks ----

local BLOCKS = {
  { "o" }, { "o" }, { "oo" }, { "oo" }, { "o", "o" }, { "o", "o" }, { "ooo" }, { "oo", "oo" }, { "oo", "o" },
  { " o", "oo" }, { "o", " o" },
}
local SPLIT_BLOCK = { "o o" } -- round a board four wide, its parts could not be told apart
local CARS = { { "oo" }, { "oo" }, { "o", "o" }, { "o", "o" }, { "ooo" }, { "o", "o", "o" } }

-- Puts a block on the board at random, and says whether it had room.
local function drop(board, cells, rows, letter)
  local corner, squares = pick(board.squares), {}
  for y, row in ipairs(rows) do
    for x in row:gmatch "()o" do
      local square = board:square_at(corner.x + x - 1, corner.y + y - 1)
      if cells[square] ~= "_" then return false end
      squares[#squares + 1] = square
    end
  end
  for _, square in ipairs(squares) do cells[square] = letter end
  return true
end

local function packed(shape, forms)
  local board, cells, letters = bare(shape), Board.cells(shape), {}
  for _, letter in ipairs(dice.some({ "a", "b", "c", "d", "e", "X", "é", "7" }, random(2, 8))) do
    local rows = pick(forms)
    if drop(board, cells, rows, letter) or drop(board, cells, rows, letter) then letters[#letters + 1] = letter end
  end
  return board, cells, letters
end

local function block_rule(letters, are_cars)
  return going_on {
    blocks = letters,
    along = are_cars and chance(0.8) and "lengthwise"
      or pick { "orthogonal", "orthogonal", pick(STRAIGHT), pick(parts.DIRECTIONS) },
  }
end

---- The families ----

function mechanics.rows()
  return board_of(small_shape(), picture_rule, 3)
end

function mechanics.lights()
  return board_of(pick { small_shape(), "___/___/___", "___/___", "#_#/___/#_#", "______" }, stamp_rule, 2)
end

function mechanics.cycles()
  return board_of(parts.rectangle(random(2, 4), random(2)), cycle_rule, 4)
end

function mechanics.chains()
  if chance(0.4) then return board_of(small_shape(), mover_rule, 3) end
  local shape, along = parts.symmetric_shape()
  if chance(0.2) then along = { parts.any_path(parts.size_of(shape)), parts.any_path(parts.size_of(shape)) } end
  return board_of(shape, mover_rule, 2, { along = along })
end

-- A few robots, on a board that may be too large for a short key of squares.
function mechanics.ice()
  local side = pick { 3, 4, 5, 9, 16 }
  local shape = parts.with_holes(parts.rectangle(side + random(0, 1), side), pick { 0, 0, 0.1 })
  local pieces = pick { { "A" }, { "A", "o" }, { "A", "o", "o" }, { "A", "B", "o" } }
  local rules = { { pick { "x_ -> _x", "x_ -> _x", "A_ -> _A" }, slide = true } }
  if chance(0.2) then rules[2] = mover_rule { pieces[1], pieces[2] } end
  return varied(parts.labelled {
    start = parts.scattered(shape, pieces, parts.size_of(shape) - #pieces), rules = rules, where = { x = "?", y = "?" },
    along = pick { "orthogonal", "orthogonal", { "orthogonal", "diagonal" }, { "right", "down" } },
    wrap = any_wrap(0.15),
  }, 0.6)
end

function mechanics.blocks()
  local are_cars, wrap = chance(0.3), any_wrap(0.1)
  local shape = wrap and parts.rectangle(4, 4) or small_shape()
  local forms = dice.some(are_cars and CARS or BLOCKS, random(2, 4))
  if not (are_cars or wrap) and chance(0.25) then forms[1] = SPLIT_BLOCK end
  local board, cells, letters = packed(shape, forms)
  if #letters == 0 then return mechanics.blocks() end
  local rules = { block_rule(table.concat(letters), are_cars) }
  if chance(0.25) then rules[2] = block_rule(table.concat(dice.some(letters, random(#letters))), are_cars) end
  if chance(0.3) and drop(board, cells, { "o" }, "K") then
    local text = pick { "K_ -> _K", "K?_ -> _?K", ("K%s_ -> _%s K"):format(letters[1], letters[1]) }
    table.insert(rules, going_on { text, along = "orthogonal" })
  elseif chance(0.7) then
    rules[1].blocks = "?"
  end
  return finished { start = parts.typed(board:position(cells)), rules = rules, wrap = wrap }
end

-- The puzzles of one row's rules, whose speed-ups must notice a wall, a word or a free move.
function mechanics.disguised()
  local family = pick { "anything", "forward", "frog_line", "mirrored", "pegs", "reversible", "symmetric", "teams" }
  return varied(boards[family](), 0.7)
end

return mechanics
