rockspec_format = "3.0"
package = "recursion-cli"
version = "0.2.0-1" -- copied from REC_VERSION by `make rockspecs`

source = {
  url = "recursion-" .. version:match "[^-]+" .. ".tar.gz", -- made by `make dist`
}

description = {
  summary = "The `recursion` command: solve and play puzzles, trace functions and mark a class",
  license = "MIT",
  labels = { "puzzle", "commandline", "recursion", "education" },
}

supported_platforms = { "linux", "macosx", "mingw32" }

dependencies = {
  "lua >= 5.4",
  "recursion == " .. version, -- the command uses the module's private parts
  "argparse >= 0.7",
  "dkjson >= 2.5",
  "luaunit >= 3.4",
  "luv >= 1.44",
}

local libraries = { LIBZIP = { library = "zip", header = "zip.h" } }

-- Not every LuaRocks looks where Homebrew keeps libraries, so on macOS its folders are named below.
external_dependencies = { platforms = { linux = libraries, mingw32 = libraries } }

-- Listed by `make rockspecs`.
local files = [[
scripts/cli/analyse.lua
scripts/cli/call.lua
scripts/cli/callee.lua
scripts/cli/catalogue.lua
scripts/cli/census.lua
scripts/cli/check.lua
scripts/cli/class/canvas.lua
scripts/cli/class/download.lua
scripts/cli/class/gradebook.lua
scripts/cli/class/gradescope.lua
scripts/cli/class/match.lua
scripts/cli/class/moodle.lua
scripts/cli/class/plain.lua
scripts/cli/class/report.lua
scripts/cli/class/sakai.lua
scripts/cli/class/sheet.lua
scripts/cli/class/tree.lua
scripts/cli/class/unpack.lua
scripts/cli/colour.lua
scripts/cli/completion.lua
scripts/cli/count.lua
scripts/cli/csv.lua
scripts/cli/diagram.lua
scripts/cli/disk.lua
scripts/cli/exercises.lua
scripts/cli/failure.lua
scripts/cli/gallery.lua
scripts/cli/guidance.lua
scripts/cli/json.lua
scripts/cli/layers.lua
scripts/cli/list.lua
scripts/cli/main.lua
scripts/cli/marking/channel.lua
scripts/cli/marking/command.lua
scripts/cli/marking/counter.lua
scripts/cli/marking/csv.lua
scripts/cli/marking/feedback.lua
scripts/cli/marking/gradescope.lua
scripts/cli/marking/junit.lua
scripts/cli/marking/process.lua
scripts/cli/marking/run.lua
scripts/cli/marking/scenario.lua
scripts/cli/marking/signals.lua
scripts/cli/marking/style.lua
scripts/cli/marking/subjects.lua
scripts/cli/marking/tap.lua
scripts/cli/marking/text.lua
scripts/cli/marking/worker.lua
scripts/cli/marking/workers.lua
scripts/cli/output.lua
scripts/cli/parameters.lua
scripts/cli/parser.lua
scripts/cli/play/duel.lua
scripts/cli/play/init.lua
scripts/cli/play/prompt.lua
scripts/cli/play/solo.lua
scripts/cli/progress.lua
scripts/cli/puzzle.lua
scripts/cli/question/answer.lua
scripts/cli/question/init.lua
scripts/cli/question/pictures.lua
scripts/cli/question/run.lua
scripts/cli/question/table.lua
scripts/cli/recording.lua
scripts/cli/rows.lua
scripts/cli/script.lua
scripts/cli/solve.lua
scripts/cli/solver.lua
scripts/cli/start.lua
scripts/cli/starts.lua
scripts/cli/suggest.lua
scripts/cli/terminal.lua
scripts/cli/test.lua
scripts/cli/trace.lua
scripts/cli/value.lua
scripts/cli/values.lua
scripts/scenarios/assignment.lua
scripts/scenarios/catalogue.lua
scripts/scenarios/model/fixed_mod.lua
scripts/scenarios/model/mongoose_mod.lua
scripts/scenarios/model/pairs_mod.lua
scripts/scenarios/model/solver.lua
scripts/scenarios/model/solver_mod.lua
scripts/scenarios/model/trace.txt
scripts/scenarios/start/assignment/TASK.md
scripts/scenarios/start/assignment/broken_mod.lua
scripts/scenarios/start/assignment/mongoose_mod.lua
scripts/scenarios/start/assignment/pairs_mod.lua
scripts/scenarios/start/assignment/solver.lua
scripts/scenarios/start/assignment/solver_mod.lua
scripts/scenarios/start/assignment/trace.txt
scripts/scenarios/start/scenario/cases.lua
scripts/scenarios/start/scenario/class/ann/gcd.lua
scripts/scenarios/start/scenario/class/ann/trace.txt
scripts/scenarios/start/scenario/class/bob/gcd.lua
scripts/scenarios/start/scenario/class/bob/trace.txt
]]

local modules = {}
for file in files:gmatch "%S+" do
  modules[file:gsub("^scripts/", "recursion/"):gsub("%.%w+$", ""):gsub("/", ".")] = file
end

local function built_by_luarocks(incdirs, libdirs)
  local zip = { sources = { "bindings/cli/zip.c" }, libraries = { "zip" }, incdirs = incdirs, libdirs = libdirs }
  return { type = "builtin", modules = { ["recursion.zip"] = zip } }
end

build = {
  install = { lua = modules, bin = { "scripts/recursion" } },
  platforms = {
    linux = {
      type = "make",
      build_target = "build/rock-cli/lua/recursion/zip.so",
      install_pass = false,
      build_variables = {
        BUILD = "build/rock-cli",
        CFLAGS = "$(CFLAGS)",
        CPPFLAGS = "-I$(LIBZIP_INCDIR)",
        LDFLAGS = "-L$(LIBZIP_LIBDIR)",
        LUA_INCDIR = "$(LUA_INCDIR)",
      },
      install = { lib = { ["recursion.zip"] = "build/rock-cli/lua/recursion/zip.so" } },
    },
    macosx = built_by_luarocks({ "/opt/homebrew/include", "/usr/local/include" },
      { "/opt/homebrew/lib", "/usr/local/lib" }),
    mingw32 = built_by_luarocks({ "$(LIBZIP_INCDIR)" }, { "$(LIBZIP_LIBDIR)" }),
  },
}
