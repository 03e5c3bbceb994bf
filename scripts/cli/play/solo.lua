-- A puzzle at the keyboard. `history` holds the moves made so far, after the start at index 0.
local Coach = require "recursion.coach"
local Gallery = require "recursion.cli.gallery"
local Progress = require "recursion.cli.progress"
local ask = require "recursion.cli.play.ask"
local colour = require "recursion.cli.colour"
local output = require "recursion.cli.output"
local puzzles = require "recursion.puzzle"
local words = require "recursion.draw.words"

---@class recursion.cli.Game
---@field p table
---@field coach recursion.Coach
---@field history table[]
---@field moves table[] those on offer
---@field least? integer the cost of a best solution, if it is known
local Game = {}
Game.__index = Game

local INSTRUCTIONS = "Type a move's number, or u to undo, h for a hint, r to restart, q to quit."

---@return any
function Game:position()
  return self.history[#self.history].position
end

function Game:show_position()
  local turn = #self.history
  output.line("\n" .. colour.bold(turn == 0 and "Start" or "After " .. words.counted(turn, "move")) .. "\n")
  Gallery.new(self.p, 0):show(self:position(), self.history[turn].squares)
  output.line()
end

function Game:offer_moves()
  self.moves = self.p:moves(self:position())
  if #self.moves == 0 then return output.line(colour.red "This position is lost: no move is left. Undo or restart.") end
  local gallery = Gallery.new(self.p, #self.moves)
  for i, move in ipairs(self.moves) do gallery:add(i, move) end
  gallery:flush()
  output.flush()
  self.coach:look(self:position(), #self.history)
  local distance, is_lost = self.coach:distance(self:position())
  if #self.history == 0 then self.least = distance end
  if not is_lost then return end
  local advice = #self.history == 0 and "the puzzle is unsolvable." or "no goal can be reached. Undo or restart."
  output.line("\n" .. colour.red("This position is lost: " .. advice))
end

function Game:congratulate()
  local cost = 0
  for _, move in ipairs(self.history) do cost = cost + move.cost end
  local verdict = ""
  if self.least then
    verdict = cost == self.least and " That is the best possible." or (" The best possible is %d."):format(self.least)
  end
  output.line(colour.green(("Solved in %s!"):format(words.route(#self.history, cost))) .. verdict)
end

-- Each action returns true if it changed the position.
local ACTIONS = {}

function ACTIONS.undo(game)
  if #game.history == 0 then return output.line "There is no move to undo." end
  return table.remove(game.history) ~= nil
end

function ACTIONS.restart(game)
  game.history = { [0] = game.history[0] }
  return true
end

function ACTIONS.hint(game)
  local best, remark = game.coach:hint(game:position())
  for i, move in ipairs(best and game.moves or {}) do
    if puzzles.key(game.p, move.position) == puzzles.key(game.p, best.position) then
      return output.line(colour.green(("Hint: play %d"):format(i)) .. "; " .. remark .. ".")
    end
  end
  output.line(colour.yellow "No hint" .. ": " .. remark .. ".")
end

ACTIONS.u, ACTIONS.r, ACTIONS.h = ACTIONS.undo, ACTIONS.restart, ACTIONS.hint

---@param answer string
---@return boolean? changed
function Game:obey(answer)
  if ACTIONS[answer] then return ACTIONS[answer](self) end
  local move = self.moves[tonumber(answer)]
  if move then
    table.insert(self.history, move)
    return true
  end
  if tonumber(answer) then output.write(("There is no move %s. "):format(answer)) end
  output.line(INSTRUCTIONS)
end

function Game:play()
  while true do
    self:show_position()
    if self.p:is_goal(self:position()) then return self:congratulate() end
    self:offer_moves()
    output.line()
    repeat
      local answer = ask()
      if not answer then return end
    until self:obey(answer)
  end
end

---@param p table
---@param title string
---@param start any
---@param limits table for the searches that give hints
return function(p, title, start, limits)
  output.line(colour.bold(words.lines(title)[1]) .. "\n" .. INSTRUCTIONS)
  local function think(question, options)
    for name, value in pairs(limits) do options[name] = name == "from" and options.from or value end
    local progress <close> = Progress.new "thinking"
    options.progress = progress.callback
    return p[question](p, options)
  end
  local history = { [0] = { position = start } }
  setmetatable({ p = p, coach = Coach.new(p, think), history = history, moves = {} }, Game):play()
end
