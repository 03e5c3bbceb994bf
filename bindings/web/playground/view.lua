-- A position as the page shows it: its picture, and the squares to click for each move.
local puzzles = require "recursion.puzzle"
local scenes = require "recursion.draw.scene"
local stage = require "recursion.draw.stage"
local travel = require "recursion.draw.travel"
local words = require "recursion.draw.words"

---@param cells string[]
---@param letter string
---@param except? string[] another position's cells
---@return integer[]
local function squares_of(cells, letter, except)
  local squares = {}
  for square, cell in ipairs(cells) do
    if cell == letter and not (except and except[square] == letter) then squares[#squares + 1] = square end
  end
  return squares
end

---@param board recursion.draw.Board
---@param before string[] cells
---@param move recursion.Move
---@return integer[] from what is picked up
---@return integer[] to where it is put down
local function squares_to_click(board, before, move)
  if move.piece and board.grid.layout.blocks[move.piece] then
    return squares_of(before, move.piece), squares_of(puzzles.cells(board.p, move.position), move.piece, before)
  end
  if move.from then return { move.from }, { move.to } end
  return move.centre and { move.centre } or move.squares or {}, {}
end

---@param p recursion.Puzzle
---@param board? recursion.draw.Board
---@param move recursion.Move
---@return string
local function label_of(p, board, move)
  if not board then return move.name or table.concat(words.lines(p:format(move.position)), " / ") end
  return ((move.name or move.piece or "") .. " " .. travel.describe(board, move)):match "^ ?(.*)"
end

---@param p recursion.Puzzle
---@param position any
---@param moves recursion.Move[] those on offer
---@return table
return function(p, position, moves)
  local board = puzzles.is_board(p) and scenes.of(p, { { position = position } }) or nil --[[@as recursion.draw.Board?]]
  local view = { svg = stage.position(p, position), text = p:format(position), moves = {} }
  local cells = board and puzzles.cells(p, position)
  for i, move in ipairs(moves) do
    local from, to = {}, {}
    if board and cells then from, to = squares_to_click(board, cells, move) end
    view.moves[i] = { number = i, label = label_of(p, board, move), from = from, to = to }
  end
  return view
end
