-- Frogs, pegs, tiles and knights: rules of one row, and a scripted puzzle.
local R = require "recursion"
local plain = require "tests.bench.peers.plain"

-- The 2 by 5 sliding puzzle as an integer: four bits for the blank's place, then four for each square.
local TILES_START = 0x0987654321 << 4 | 9
local BESIDE = { [0] = 1, 0, 1, 2, 3, 6, 5, 6, 7, 8 }
local ALSO_BESIDE = { [1] = 2, [2] = 3, [3] = 4, [6] = 7, [7] = 8, [8] = 9 }

local function slide_tiles(state, emit)
  local blank = state & 15
  local rest, to = state - blank, 4 * blank + 4
  local from = (blank + 5) % 10
  local at = 4 * from + 4
  local tile = rest >> at & 15
  emit(rest - (tile << at) + (tile << to) + from)
  from = BESIDE[blank]
  at = 4 * from + 4
  tile = rest >> at & 15
  emit(rest - (tile << at) + (tile << to) + from)
  from = ALSO_BESIDE[blank]
  if from then
    at = 4 * from + 4
    tile = rest >> at & 15
    emit(rest - (tile << at) + (tile << to) + from)
  end
end

local function frogs(side, backward)
  return R.frogs_and_toads { frogs = side, toads = side, backward = backward }
end

local function english_pegs_census(symmetry)
  return function(options)
    options.symmetry = symmetry
    return R.load("english_pegs"):census(options).states
  end
end

local function first_solution(side)
  return function() return frogs(side):solve { method = "dfs" }.length end
end

return {
  {
    name = "W1", title = "census of 18 frogs and 18 toads", threaded = true,
    ask = function(options) return frogs(18):census(options).states end,
    cpp = "frogs census 18 18",
    lua = function() return plain.frogs_census(18) end,
    targets = { cpp = 3, lua = 100, mib = 16, threads = 1 },
  },
  {
    name = "W2", title = "census of 11+11 with backward moves", threaded = true,
    ask = function(options) return frogs(11, true):census(options).states end,
    cpp = "frogs census-backward 11 11",
    lua = function() return plain.frogs_census(11, true) end,
    slow = { lua = true },
    targets = { cpp = 3, mib = 64, threads = 1.5 },
  },
  {
    name = "W3", title = "census of English pegs, with symmetry", threaded = true,
    ask = english_pegs_census(true),
    cpp = "pegs census-symmetric",
    targets = { cpp = 3, mib = 200, threads = 1.5 },
  },
  {
    name = "W4", title = "census of English pegs, without symmetry", threaded = true,
    ask = english_pegs_census(false),
    cpp = "pegs census",
    slow = { cpp = true },
    targets = { mib = 1280, threads = 1 },
  },
  {
    name = "W5", title = "census of the 2 by 5 sliding puzzle, scripted with integer states",
    ask = function() return R.puzzle { start = TILES_START, moves = slide_tiles }:census().states end,
    lua = function() return plain.census(TILES_START, slide_tiles) end,
    targets = { lua = 5 },
  },
  {
    name = "W5-moves", title = "W5's moves function with no search, called as often: its calls",
    ask = function()
      local calls = 0
      local function ignore() end
      for blank = 0, 9 do -- it lies as often on each square
        local state = TILES_START - 9 + blank
        for _ = 1, 181440 do slide_tiles(state, ignore) end
        calls = calls + 181440
      end
      return calls
    end,
  },
  {
    name = "W6", title = "first solution of 20+20, depth first",
    ask = first_solution(20),
    cpp = "frogs dfs 20 20",
    lua = function() return plain.frogs_dfs(20) end,
  },
  {
    name = "W6-long", title = "first solution of 10,000+10,000",
    ask = first_solution(10000),
    targets = { seconds = 2, mib = 64 },
  },
  {
    name = "ball-census", title = "census of Ball's 5 by 5 square", threaded = true,
    ask = function(options) return R.load("ball"):census(options).states end,
    cpp = "ball census",
    targets = { cpp = 3, threads = 1 },
  },
  {
    name = "ball-solve", title = "shortest solution of Ball's 5 by 5 square", threaded = true,
    ask = function(options) return R.load("ball"):solve(options).length end,
    cpp = "ball solve",
    targets = { cpp = 3, threads = 1, within = { "ball-census", 1 } },
  },
  {
    name = "row-solve", title = "shortest solution of 11+11 with backward moves", threaded = true,
    ask = function(options) return frogs(11, true):solve(options).length end,
    cpp = "frogs solve-backward 11 11",
    targets = { cpp = 3, threads = 1 },
  },
  {
    name = "pegs-count", title = "count of the solutions of English pegs",
    ask = function() return R.load("english_pegs"):count().count end,
    cpp = "pegs count",
    slow = { cpp = true },
    targets = { cpp = 3, within = { "W3", 3 } },
  },
  {
    name = "gaps-count", title = "count of the shortest solutions of 8+8 with 3 gaps", threaded = true,
    ask = function(options)
      options.shortest = true
      return R.frogs_and_toads { frogs = 8, toads = 8, gaps = 3 }:count(options).count
    end,
    cpp = "gaps 8 3", -- the count at 9+9 would overflow the peer's 128 bits
    targets = { cpp = 3, threads = 1 },
  },
  {
    name = "teams", title = "three kinds of piece: census of three teams of five in a row", threaded = true,
    ask = function(options)
      local rules = { "x_ -> _x", "x?_ -> _?x" }
      local teams = R.puzzle { start = "AAAAABBBBBCCCCC_", rules = rules, along = "horizontal", where = { x = "?" } }
      return teams:census(options).states
    end,
    cpp = "teams",
    targets = { cpp = 3, threads = 1 },
  },
  {
    name = "tiles-census", title = "nine kinds of piece: census of the 2 by 5 sliding board", threaded = true,
    ask = function(options) return R.load("sliding", { width = 5, height = 2 }):census(options).states end,
    cpp = "tiles census",
    targets = { cpp = 3, threads = 1 },
  },
  {
    name = "tiles-solve", title = "nine kinds of piece: shortest solution of the 2 by 5 sliding board",
    ask = function() return R.load("sliding", { width = 5, height = 2 }):solve().length end,
    cpp = "tiles solve",
    targets = { cpp = 3 },
  },
  {
    name = "wide-row", title = "keys over 64 bits: census of 80 frogs and 3 toads, backward too", threaded = true,
    ask = function(options) return R.frogs_and_toads { frogs = 80, backward = true }:census(options).states end,
    cpp = "frogs census-backward 80 3",
    targets = { cpp = 3, threads = 1 },
  },
  {
    name = "wide-knights", title = "keys over 64 bits: census of four knights on a chessboard", threaded = true,
    ask = function(options)
      local start = "W______W/" .. ("________/"):rep(6) .. "B______B"
      return R.puzzle { start = start, rules = { "W_ -> _W", "B_ -> _B" }, along = "knight" }:census(options).states
    end,
    cpp = "knights",
    targets = { cpp = 3, threads = 1 },
  },
  {
    name = "tiny", title = "3+3, built and solved 10,000 times",
    ask = function()
      local moves = 0
      for _ = 1, 10000 do moves = moves + frogs(3):solve().length end
      return moves
    end,
    lua = function()
      local moves = 0
      for _ = 1, 10000 do moves = moves + plain.frogs_dfs(3) end
      return moves
    end,
    targets = { seconds = 0.5 },
  },
  {
    name = "W1-small", title = "census of 15+15", grows_to = "W1",
    ask = function() return frogs(15):census().states end,
  },
  {
    name = "W2-small", title = "census of 9+9 with backward moves", grows_to = "W2",
    ask = function() return frogs(9, true):census().states end,
  },
  {
    name = "W6-small", title = "first solution of 3,162+3,162", grows_to = "W6-long",
    ask = first_solution(3162),
  },
}
