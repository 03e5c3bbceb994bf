rockspec_format = "3.0"
package = "recursion"
version = "0.2.0-1" -- copied from REC_VERSION by `make rockspecs`

source = {
  url = "recursion-" .. version:match "[^-]+" .. ".tar.gz", -- made by `make dist`
}

description = {
  summary = "A C engine for recursion and puzzle search",
  detailed = [[
    Declare a puzzle as a picture and rewrite rules, or script its moves, then solve it, count its
    solutions or map all its positions. Trace and diagnose any recursive function, and mark
    recursion exercises.]],
  license = "MIT",
  labels = { "puzzle", "search", "recursion", "education" },
}

supported_platforms = { "linux" }

dependencies = { "lua >= 5.4" }

external_dependencies = {
  GMP = { library = "gmp" }, -- LuaRocks does not look for headers where Debian keeps gmp.h
  UTF8PROC = { library = "utf8proc", header = "utf8proc.h" },
}

-- Listed here, by `make rockspecs`, because `luarocks make --pack-binary-rock` leaves out whatever make installs.
local files = [[
bindings/recursion/analysis.lua
bindings/recursion/ascii.lua
bindings/recursion/catalogue.lua
bindings/recursion/check.lua
bindings/recursion/coach.lua
bindings/recursion/definition.lua
bindings/recursion/draw/animation.lua
bindings/recursion/draw/board.lua
bindings/recursion/draw/chart.lua
bindings/recursion/draw/graph.lua
bindings/recursion/draw/init.lua
bindings/recursion/draw/page.lua
bindings/recursion/draw/player.lua
bindings/recursion/draw/route.lua
bindings/recursion/draw/strip.lua
bindings/recursion/draw/svg.lua
bindings/recursion/draw/words.lua
bindings/recursion/escape.lua
bindings/recursion/exercises.lua
bindings/recursion/files.lua
bindings/recursion/frogs_and_toads.lua
bindings/recursion/init.lua
bindings/recursion/meta/analysis.lua
bindings/recursion/meta/core.lua
bindings/recursion/meta/exercises.lua
bindings/recursion/meta/game.lua
bindings/recursion/meta/puzzle.lua
bindings/recursion/meta/scenario.lua
bindings/recursion/meta/trace.lua
bindings/recursion/puzzle.lua
bindings/recursion/result.lua
bindings/recursion/scenario/cases.lua
bindings/recursion/scenario/console.lua
bindings/recursion/scenario/contrast.lua
bindings/recursion/scenario/environment.lua
bindings/recursion/scenario/execute.lua
bindings/recursion/scenario/figures.lua
bindings/recursion/scenario/folder.lua
bindings/recursion/scenario/init.lua
bindings/recursion/scenario/judge.lua
bindings/recursion/scenario/loader.lua
bindings/recursion/scenario/lookup.lua
bindings/recursion/scenario/mark.lua
bindings/recursion/scenario/names.lua
bindings/recursion/scenario/program.lua
bindings/recursion/scenario/random.lua
bindings/recursion/scenario/reentry.lua
bindings/recursion/scenario/subject.lua
bindings/recursion/scenario/trials.lua
bindings/recursion/scenario/values.lua
bindings/recursion/scenario/written.lua
bindings/recursion/search.lua
bindings/recursion/show.lua
bindings/recursion/solver.lua
bindings/recursion/trace/alignment.lua
bindings/recursion/trace/answers.lua
bindings/recursion/trace/claims.lua
bindings/recursion/trace/diagnosis.lua
bindings/recursion/trace/dropping.lua
bindings/recursion/trace/effects.lua
bindings/recursion/trace/evaluate.lua
bindings/recursion/trace/follow.lua
bindings/recursion/trace/init.lua
bindings/recursion/trace/inspector.lua
bindings/recursion/trace/lexer.lua
bindings/recursion/trace/meaning.lua
bindings/recursion/trace/overwriting.lua
bindings/recursion/trace/page.lua
bindings/recursion/trace/parser.lua
bindings/recursion/trace/sharing.lua
bindings/recursion/trace/source.lua
bindings/recursion/trace/styles.lua
bindings/recursion/trace/transcript.lua
bindings/recursion/trace/written.lua
scripts/puzzles/ball.lua
scripts/puzzles/english_pegs.lua
scripts/puzzles/fore_and_aft.lua
scripts/puzzles/frogs.lua
scripts/puzzles/hanoi.lua
scripts/puzzles/jugs.lua
scripts/puzzles/knights.lua
scripts/puzzles/missionaries.lua
scripts/puzzles/six_frogs.lua
scripts/puzzles/sliding.lua
scripts/puzzles/triangle_pegs.lua
]]

local modules = {}
for file in files:gmatch "%S+" do
  modules[file:gsub("^bindings/", ""):gsub("^scripts/", "recursion/"):gsub("%.%w+$", ""):gsub("/", ".")] = file
end

build = {
  type = "make",
  build_target = "-j4 module",
  install_pass = false,
  build_variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    CPPFLAGS = "-I$(GMP_INCDIR) -I$(UTF8PROC_INCDIR)",
    LDFLAGS = "-L$(GMP_LIBDIR) -L$(UTF8PROC_LIBDIR)",
    LUA_INCDIR = "$(LUA_INCDIR)",
  },
  install = { lua = modules, lib = { ["recursion.core"] = "build/rock/lua/recursion/core.so" } },
  copy_directories = { "docs" },
}

test = { type = "command", command = "make", flags = { "test" } }
