-- The moves of a reference board. A stop is a position part of the way through a move, or at its end:
-- { cells, position, placing, previous }, where `placing` led to it from the `previous` stop.
local notation = require "tests.reference.notation"

local moves = {}

-- What each variable stands for, or nil if the placing does not match.
local function bind(placing, cells)
  local bound
  for i, wanted in ipairs(placing.before) do
    local cell, pieces = cells[placing.squares[i]], placing.rule.where[wanted]
    if pieces then
      bound = bound or {}
      if cell == "_" or not (pieces["?"] or pieces[cell]) or (bound[wanted] or cell) ~= cell then return nil end
      bound[wanted] = cell
    elseif not notation.fits(wanted, cell) then
      return nil
    end
  end
  return bound or {}
end

local function step(board, stop, placing)
  local bound = bind(placing, stop.cells)
  if not bound then return nil end
  local cells = { table.unpack(stop.cells) }
  for i, square in ipairs(placing.squares) do
    local put = placing.after[i]
    if put == "?" or put == "*" then
      put = stop.cells[placing.sources and placing.sources[i] or square]
    else
      put = bound[put] or put
    end
    cells[square] = placing.rule.change[put] or put
  end
  return { cells = cells, position = board:position(cells), placing = placing, previous = stop }
end

local function is_straight_on(first, next)
  return next.rule == first.rule and next.direction == first.direction
end

local function name_of(stop)
  return stop.placing.to .. " " .. stop.position
end

local function next_in_slide(board, stop)
  for _, placing in ipairs(board.leaving[stop.placing.to]) do
    local after = is_straight_on(stop.placing, placing) and step(board, stop, placing)
    if after then return after end
  end
end

-- One link of a chain: a step, or a whole slide.
local function link(board, from, placing)
  local stop = step(board, from, placing)
  if not (stop and placing.rule.slide) then return stop end
  local seen = {}
  while not seen[name_of(stop)] do
    seen[name_of(stop)] = true
    local after = next_in_slide(board, stop)
    if not after then return stop end
    stop = after
  end
end

local function may_follow(first, next)
  if first.rule.chain == "straight" then return is_straight_on(first, next) end
  return first.rule.chain and next.rule.chain == true
end

-- Everywhere that a move which begins with this placing may stop, those of fewest links first.
local function stops_from(board, start, first)
  local stops = { (link(board, start, first)) }
  if stops[1] then stops[1].links = 1 end
  if not (stops[1] and first.rule.chain) then return stops end
  local seen = { [name_of(stops[1])] = true, [first.from .. " " .. start.position] = true }
  for _, stop in ipairs(stops) do
    for _, placing in ipairs(board.leaving[stop.placing.to]) do
      local after = may_follow(first, placing) and link(board, stop, placing)
      if after and not seen[name_of(after)] then
        stops[#stops + 1], seen[name_of(after)], after.links = after, true, stop.links + 1
      end
    end
  end
  return stops
end

-- The squares that a move covered, each once, and its mover.
local function trail_to(stop)
  local steps, squares, is_covered = {}, {}, {}
  local mover = stop.placing.to and { piece = stop.cells[stop.placing.to], to = stop.placing.to }
  while stop.placing do
    table.insert(steps, 1, stop.placing)
    stop = stop.previous
  end
  local path = { steps[1].from }
  for _, placing in ipairs(steps) do
    path[#path + 1] = placing.to
    for _, square in ipairs(placing.squares) do
      if not is_covered[square] then squares[#squares + 1], is_covered[square] = square, true end
    end
  end
  if mover then mover.from, mover.path = path[1], path end
  return squares, mover
end

-- Calls emit(position, name, cost, squares, rule number, mover) for every way to move, in move order: those of
-- one link first, then those of two, and so on.
function moves.each(board, position, emit)
  local start, by_links = { cells = board.cells(position), position = position }, {}
  for _, placing in ipairs(board.placings) do
    for _, stop in ipairs(bind(placing, start.cells) and stops_from(board, start, placing) or {}) do
      by_links[stop.links] = by_links[stop.links] or {}
      table.insert(by_links[stop.links], { stop = stop, rule = placing.rule })
    end
  end
  for _, list in ipairs(by_links) do
    for _, move in ipairs(list) do
      local squares, mover = trail_to(move.stop)
      emit(move.stop.position, move.rule.name, move.rule.cost, squares, move.rule.number, mover)
    end
  end
end

return moves
