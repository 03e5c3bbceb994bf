-- recursion solve: one solution, written a move at a time so that any length streams.
local R = require "recursion"
local answer = require "recursion.cli.question.answer"
local colour = require "recursion.cli.colour"
local csv = require "recursion.cli.csv"
local json = require "recursion.cli.json"
local output = require "recursion.cli.output"
local question = require "recursion.cli.question"
local show = require "recursion.show"
local words = require "recursion.draw.words"

---@class recursion.cli.SolveQuestion: recursion.cli.Question
local asked = {
  search = function(p, options) return p:solve(options) end,
  options = { "method" },
  fields = { "length", "cost" },
  columns = { status = 10, length = 6, cost = 6 },
}

function asked.text(run, args)
  local result = run.result
  if result.status == "stopped" then return answer.headline(run, colour.yellow(answer.stopped(result))) end
  if result.status == "unsolvable" then
    answer.headline(run, colour.red "unsolvable")
    return answer.show_start(run)
  end
  answer.headline(run, colour.green("solved in " .. words.route(result.length, result.cost)))
  if args.summary then return end
  output.line()
  local gallery = require("recursion.cli.gallery").new(run.p, result.length)
  gallery:add(0, { position = run.start, name = "start" })
  for i, _, move in result:steps() do gallery:add(i, move) end
  gallery:flush()
end

function asked.json(run)
  if run.result.status ~= "solved" then return end
  output.write(',\n"positions":[\n', json.encode(run.start))
  for _, position in run.result:steps() do output.write(",\n", json.encode(position)) end
  output.write '],\n"moves":['
  for i, _, move in run.result:steps() do
    output.write(i > 1 and ",\n" or "\n", json.object({ "name", "cost", "squares" }, move))
  end
  output.write "]"
end

function asked.csv(run)
  output.write(csv.row { "move", "position", "name", "cost" })
  if run.result.status ~= "solved" then return end
  output.write(csv.row { 0, show.value(run.start), n = 4 })
  for i, position, move in run.result:steps() do
    output.write(csv.row { i, show.value(position), move.name, move.cost, n = 4 })
  end
end

function asked.draw(run, format)
  if run.result.status ~= "solved" then return nil end
  return R.draw[format == "html" and "animation" or "strip"](run.p, run.result, { title = run.title })
end

local solve = {}

---@param parser table
function solve.declare(parser)
  parser:summary "Find a solution."
    :usage "Usage: recursion solve PUZZLE [key=value ...] [options]"
    :description "Find a solution. A range, such as frogs=1..8, gives a table of results."
    :epilog [[
Examples:
   recursion solve frogs frogs=2 toads=3
   recursion solve frogs frogs=1..8 toads=1..8 --csv
   recursion solve sliding --from 867/254/3_1
   recursion solve my_puzzle.lua --html solution.html
   recursion solve jugs --dot | dot -Tsvg > jugs.svg]]
  local methods = "shortest: least cost (default)\ndfs: the first in move order\nida: least cost, in little memory"
  parser:group("Options", parser:option("--method", methods):choices { "shortest", "dfs", "ida" }:argname "METHOD")
  question.declare(parser, { html = "Draw the solution as an animated page.", svg = "Draw the solution as a strip." })
end

---@param args table
---@return integer status
function solve.run(args)
  return question.run(asked, args)
end

return solve
