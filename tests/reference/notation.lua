-- The text of pictures, rules and directions, as lists.
local notation = {}

local function split(text, words)
  local list = {}
  for token in text:gmatch(words and "[^ ]+" or utf8.charpattern) do list[#list + 1] = token end
  return list
end

-- The rows of a picture, padded with "#" to one width.
function notation.rows(picture, words)
  local rows, width, used = {}, 0, {}
  for line in picture:gmatch "[^/\r\n]+" do
    if line:find "[^ ]" then rows[#rows + 1] = split(line, words) end
  end
  for _, row in ipairs(rows) do
    width = math.max(width, #row)
    for x, cell in ipairs(row) do used[x] = used[x] or cell ~= " " end
  end
  for y, row in ipairs(rows) do
    rows[y] = {}
    for x = 1, width do
      if used[x] then table.insert(rows[y], row[x] ~= " " and row[x] or "#") end
    end
  end
  return rows
end

-- What stands on the squares of a picture, or the members of a list of pieces.
function notation.cells(picture, words)
  return split(picture:gsub(words and "[#/\r\n]" or "[ #/\r\n]", words and " " or ""), words)
end

function notation.fits(wanted, cell)
  return wanted == cell or wanted == "*" or (wanted == "?" and cell ~= "_")
end

-- The cells { x, y, before, after } that a rule's text covers, in reading order, then its width and height.
function notation.rule(text, words)
  if not words then text = text:gsub(" ", "") end
  local left, right = text:match "^(.*)%->(.*)$"
  local before, after, cells = notation.rows(left or text, words), notation.rows(right or text, words), {}
  for y, row in ipairs(before) do
    for x, term in ipairs(row) do
      if term ~= "#" then cells[#cells + 1] = { x = x, y = y, before = term, after = after[y][x] } end
    end
  end
  return cells, #before[1], #before
end

local RIGHT, LEFT, DOWN, UP = { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }
local NAMED = {
  right = { RIGHT }, left = { LEFT }, down = { DOWN }, up = { UP },
  horizontal = { RIGHT, LEFT }, vertical = { DOWN, UP }, orthogonal = { RIGHT, LEFT, DOWN, UP },
  diagonal = { { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } },
  knight = { { -1, -2 }, { 1, -2 }, { -2, -1 }, { 2, -1 }, { -2, 1 }, { 2, 1 }, { -1, 2 }, { 1, 2 } },
  hex = { { -1, -1 }, { 1, -1 }, { -2, 0 }, { 2, 0 }, { -1, 1 }, { 1, 1 } },
  lengthwise = {},
}
for i, step in ipairs(NAMED.orthogonal) do NAMED.lengthwise[i] = { step[1], step[2], lengthwise = true } end

-- A list of steps { dx, dy }, tracks and rings.
function notation.directions(along)
  if NAMED[along] then return NAMED[along] end
  if along.track or along.ring or type(along[1]) == "number" then return { along } end
  local all = {}
  for _, each in ipairs(along) do
    for _, direction in ipairs(notation.directions(each)) do all[#all + 1] = direction end
  end
  return all
end

return notation
