-- A question asked of each combination of parameters, with a row for each answer.
local Rows = require "recursion.cli.rows"
local failure = require "recursion.cli.failure"
local output = require "recursion.cli.output"
local parameters = require "recursion.cli.parameters"
local puzzle = require "recursion.cli.puzzle"
local runs = require "recursion.cli.question.run"

---Runs every combination. The status is the worst of theirs.
---@param asked recursion.cli.Question
---@param args table
---@param list recursion.cli.Parameter[]
---@return integer status
return function(asked, args, list)
  local widths = setmetatable(parameters.widths(list), { __index = asked.columns })
  local rows <close> = Rows.new(args.json and "json" or args.csv and "csv" or "text", {}, widths)
  local worst = failure.DONE
  parameters.each(list, function(setting)
    local run = failure.within(parameters.spell(list, setting), function()
      return runs.search(asked, puzzle.load(args, setting), args, list, setting)
    end)
    if rows.written == 0 then rows.names = runs.columns(asked, run, rows.format) end
    if rows.format == "text" and run.result.infinite then run.record.count = "infinite" end
    rows:add(run.record)
    output.flush()
    worst = math.max(worst, runs.status(run.result))
  end)
  return worst
end
