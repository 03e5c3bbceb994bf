-- What a picture of a solution shows: a list of frames, the start first, each with the move that led to it.
local check = require "recursion.check"
local puzzles = require "recursion.puzzle"
local words = require "recursion.draw.words"

local route = {}

---@alias recursion.draw.Frame recursion.Move

---@param p table
---@param position any
---@return recursion.draw.Frame
local function first_frame(p, position)
  return { position = puzzles.standard(p, position), cost = 0 }
end

---@param p table
---@param positions any[]
---@param what string
---@return recursion.draw.Frame[]
local function frames_through(p, positions, what)
  local frames = { first_frame(p, positions[1]) }
  for i = 2, #positions do
    local wanted = puzzles.key(p, positions[i])
    for _, move in ipairs(p:moves(frames[i - 1].position)) do
      if puzzles.key(p, move.position) == wanted then frames[i] = move end
    end
    if not frames[i] then check.fail("%s: no move leads from position %d to position %d", what, i - 1, i) end
  end
  return frames
end

---@param p table
---@param solution any a solved result, or a list of positions
---@param what string the caller, for messages
---@param most integer moves
---@return recursion.draw.Frame[]
function route.frames(p, solution, what, most)
  local expected = "a solved result or a list of positions"
  if type(solution) ~= "table" then check.reject(solution, what .. ": the solution", expected) end
  local status = solution.status
  if status ~= "solved" and (status or #check.list(solution, what .. ": the solution") == 0) then
    check.fail("%s: the solution must be %s, but it is %s", what, expected, status and check.show(status) or "empty")
  end
  local length = status and solution.length or #solution - 1
  if length > most then
    check.fail("%s: %d moves are too many to draw; for this puzzle the limit is %d", what, length, most)
  end
  return frames_through(p, status and solution:positions() or solution, what)
end

---@param p table
---@param frames recursion.draw.Frame[]
---@param title? string
---@return { title: string, subtitle: string }
function route.heading(p, frames, title)
  local cost = 0
  for _, frame in ipairs(frames) do cost = cost + frame.cost end
  return { title = title or p.name or "Puzzle", subtitle = words.route(#frames - 1, cost) }
end

return route
