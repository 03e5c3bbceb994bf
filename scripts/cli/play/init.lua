-- recursion play: a puzzle in the terminal.
local failure = require "recursion.cli.failure"
local parameters = require "recursion.cli.parameters"
local puzzle = require "recursion.cli.puzzle"

local play = {}

---@param parser table
function play.declare(parser)
  parser:summary "Play a puzzle, with hints."
    :usage "Usage: recursion play PUZZLE [key=value ...] [options]"
    :description("Play a puzzle by choosing from numbered moves, with undo, hints, and a warning when the position "
      .. "is lost. The search options limit the searches behind those.")
    :epilog [[
Examples:
   recursion play frogs
   recursion play triangle_pegs hole=5
   recursion play my_puzzle.lua]]
  puzzle.declare(parser)
end

---@param args table
---@return integer status
function play.run(args)
  local list = puzzle.parameters(args.puzzle, args.parameters)
  if parameters.vary(list) then failure.raise "play takes one puzzle, so it cannot take a range" end
  local p = puzzle.load(args, parameters.only(list))
  if not require("recursion.puzzle").has_goal(p) then failure.raise("%s has no goal to play for", args.puzzle) end
  local options = puzzle.options(p, args)
  require "recursion.cli.play.solo"(p, p.name or args.puzzle, puzzle.start(p, options), options)
  return failure.DONE
end

return play
