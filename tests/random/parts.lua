-- The random pictures and rules from which boards are made.
local dice = require "tests.random.dice"
local Board = require "tests.reference.board"
local symmetry = require "tests.reference.symmetry"

local chance, pick, random = dice.chance, dice.pick, math.random

local PIECES = { "A", "B", "C", "o", "1", "2", "@", "%", "é", "♞", "🐸", "." }

---- Pictures. A shape is a picture with `_` on every square. ----

local function rectangle(width, height)
  return (("_"):rep(width) .. "/"):rep(height):sub(1, -2)
end

local function with_holes(shape, share)
  return "_" .. shape:sub(2):gsub("_", function() return chance(share) and "#" or "_" end)
end

local function size_of(shape)
  return select(2, shape:gsub("_", ""))
end

local function filled(shape, cells)
  local square = 0
  return (shape:gsub("_", function()
    square = square + 1
    return cells[square]
  end))
end

-- Every kind at least once if there is room, and that many empty squares.
local function scattered(shape, kinds, empty)
  return filled(shape, dice.shuffled(dice.list(size_of(shape), function(i)
    return i <= empty and "_" or kinds[i - empty] or pick(kinds)
  end)))
end

-- The picture as someone might type it.
local function typed(picture)
  if chance(0.5) then return picture end
  if chance(0.5) then picture = picture:gsub("#", " ") end
  if chance(0.5) then picture = picture:gsub(utf8.charpattern, function(c) return c == "/" and c or c .. " " end) end
  local line_end = pick { "\n", "\r\n", "\n\n", " \n" } .. (" "):rep(random(0, 3))
  return line_end .. picture:gsub("/", line_end)
end

---- Rules. In a template, P and Q are pieces, and x and y are variables. ----

local SLIDES = { "P_ -> _P", "x_ -> _x", "P?_ -> _?P", "x?_ -> _?x", "PQ_ -> _QP", "P*_ -> _*P", "PQ -> QP" }
local OTHERS = {
  "xy_ -> _yx", "xx_ -> _xx", "xy -> yx", "xy_ -> _xy", "PP_ -> __P", "x?_ -> x?x", "xy_ -> __x", "P -> Q", "_ -> P",
  "Px -> _P", "PQ -> QQ", "x_x -> _x_", "P__ -> __P", "P??_ -> _??P", "xP -> xx", "*P_ -> *_P", "P_ -> P_", "x -> _",
}
local DIRECTIONS = {
  "right", "left", "down", "up", "horizontal", "vertical", "orthogonal", "orthogonal", "diagonal", "knight",
  { 2, 0 }, { 1, 1 }, { -1, 1 }, { "right", "down" }, { "up", { -2, 1 }, "horizontal" }, { "right", "horizontal" },
}

local function any_template()
  local before, after, terms = "", "", { "P", "Q", "_" }
  local sides = dice.list(random(1, 3), function() return pick { "P", "Q", "_", "_", "x", "y", "?", "*" } end)
  for _, term in ipairs(sides) do
    if term == "x" or term == "y" then terms[#terms + 1] = term end
  end
  for _, term in ipairs(sides) do
    before, after = before .. term, after .. ((term == "?" or term == "*") and term or pick(terms))
  end
  return before .. " -> " .. after
end

local function any_where(kinds)
  local function range() return chance(0.6) and "?" or table.concat(dice.some(kinds, random(#kinds))) end
  return { x = range(), y = range() }
end

local function rule_from(template, kinds)
  local two = dice.some(kinds, 2)
  return { (template:gsub("[PQ]", { P = two[1], Q = two[2] or two[1] })) }
end

local function undone(rule)
  local before, after = rule[1]:match "^(.*) %-> (.*)$"
  for variable in before:gmatch "[xy]" do
    if not after:find(variable) then return rule end
  end
  return { after .. " -> " .. before, along = rule.along, where = rule.where }
end

local function with_reverses(rules)
  for i = 1, #rules do rules[#rules + 1] = undone(rules[i]) end
  return rules
end

local function any_path(size)
  local squares = dice.some(dice.list(size, function(i) return i end), random(math.min(3, size), size))
  return { [pick { "track", "ring" }] = squares }
end

-- Adds names and sometimes costs, and writes some of the bare rules as strings.
local function labelled(spec)
  local costly = chance(0.3)
  for i, rule in ipairs(spec.rules) do
    rule = type(rule) == "string" and { rule } or rule
    rule.name = chance(0.5) and "rule " .. i or nil
    rule.cost = costly and pick { 1, 1, 2, 3, 7, 1000 } or nil
    if chance(0.2) and rule[1] then rule[1] = rule[1]:gsub(" ", "") end
    spec.rules[i] = (next(rule) ~= 1 or next(rule, 1)) and rule or rule[1]
  end
  return spec
end

---- Symmetric boards ----

local SQUARE_SHAPES = {
  "___/___/___", "___/_#_/___", "____/____/____", "#__#/____/____/#__#", "____/____/____/____", "_______",
  "##_##/#___#/_____/#___#/##_##", "___/__#/_##", "___#/#___", "#_##/#___/___#/##_#", "#___/#___/#___", "_/_/_/_/_/_",
}
local HEX_SHAPES = {
  "##_##/#_#_#/_#_#_", "###_###/##_#_##/#_#_#_#/_#_#_#_", "#_#_#/_#_#_/#_#_#", "_#_#_##/#_#_#_#/##_#_#_",
  "#_#_#_#/_#_#_#_/#_#_#_#", "###_###/_#_#_#_/#_#_#_#/_#_#_#_/###_###", "#_#_#/_###_/#_#_#",
}

local function symmetric_shape()
  if chance(0.35) then return pick(HEX_SHAPES), "hex" end
  return pick(SQUARE_SHAPES), pick {
    "orthogonal", "orthogonal", "orthogonal", { "orthogonal", "diagonal" }, { "knight", "vertical" },
    { "right", "down" }, { "horizontal", "down" },
  }
end

-- The picture changed so that one of its shape's symmetries keeps it.
local function made_symmetric(picture)
  local board = Board.new { start = picture, rules = {} }
  local image, cells = pick(symmetry.of_shape(board)), Board.cells(picture)
  for square in ipairs(cells) do
    local other = image[square]
    while other > square do cells[other], other = cells[square], image[other] end
  end
  return board:position(cells)
end

return {
  PIECES = PIECES, SLIDES = SLIDES, OTHERS = OTHERS, DIRECTIONS = DIRECTIONS, rectangle = rectangle,
  with_holes = with_holes, size_of = size_of, filled = filled, scattered = scattered, typed = typed,
  any_template = any_template, any_where = any_where, rule_from = rule_from, with_reverses = with_reverses,
  any_path = any_path, labelled = labelled, symmetric_shape = symmetric_shape, made_symmetric = made_symmetric,
}
