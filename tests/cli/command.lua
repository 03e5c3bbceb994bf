-- Runs the command as a user would.
local lu = require "luaunit"
local support = require "tests.support"

local command = {}

command.path = support.lua .. " " .. support.quote(support.run("pwd").out:match "[^\n]*" .. "/scripts/recursion")

-- `words` is shell text.
function command.run(words, input)
  support.needs "command"
  return support.run(command.path .. " " .. words, input)
end

-- What the command prints, given that it ends with this status (default 0).
function command.out(words, status, input)
  local run = command.run(words, input)
  lu.assertEquals(run.status, status or 0, words .. "\n" .. run.err)
  return run.out
end

function command.json(words, status)
  local text = command.out(words .. " --json", status)
  local value, after, problem = require("dkjson").decode(text)
  lu.assertNil(problem)
  lu.assertEquals(text:sub(after), "\n")
  return value
end

-- Asserts status 2, no output, and one line that holds `expected` and no line of the product's own source.
function command.refuses(words, expected)
  local run = command.run(words)
  lu.assertEquals({ run.status, run.out }, { 2, "" }, words)
  lu.assertStrMatches(run.err, "recursion: [^\n]*\n")
  lu.assertStrContains(run.err, expected)
  lu.assertNil(run.err:match "recursion/[%w_/]+%.lua", run.err)
end

-- Runs a shell command on a terminal of its own, by util-linux's `script`. Both streams arrive in `out`.
function command.on_terminal(line)
  support.needs "posix"
  return support.run("env -u NO_COLOR TERM=xterm SHELL=/bin/sh script -qec " .. support.quote(line) .. " /dev/null")
end

return command
