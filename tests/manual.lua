-- Runs the examples on a page of the manual, in a scratch folder. By its fence, a block is:
--
--   ```ANY file=NAME   written to that file, before anything runs
--   ```lua             part of the page's one chunk; `--> text` is the next line that it prints
--   ```output          more lines that the chunk prints
--   ```console         `$ ` commands, run after the chunk, each followed by what it prints
--
-- Other blocks are not run. Runs of white space compare equal, and `...` matches anything.
local lu = require "luaunit"
local support = require "tests.support"

local manual = {}

local function blocks_of(page)
  local blocks, open, number = {}, nil, 0
  for line in io.lines(page) do
    number = number + 1
    local indent, info = line:match "^( *)```(.*)"
    if info and open then
      open = nil
    elseif info then
      open = { language = info:match "^%S*", file = info:match "file=(%S+)", line = number, indent = #indent }
      blocks[#blocks + 1] = open
    elseif open then
      open[#open + 1] = line:sub(open.indent + 1)
    end
  end
  assert(not open, page .. " ends inside a block")
  return blocks
end

local function squeeze(text)
  return (text:gsub("%s+", " "):match "^ ?(.-) ?$")
end

local function assert_prints(actual, expected_lines, where)
  local expected = table.concat(expected_lines, "\n")
  local pattern = squeeze(expected):gsub("%p", "%%%0"):gsub(" ?%%%.%%%.%%%. ?", ".-")
  if not squeeze(actual):find("^" .. pattern .. "$") then
    lu.fail(("%s should print\n%s\nbut printed\n%s"):format(where, expected, actual))
  end
end

-- The page's Lua, each line in its own place so that errors point into the page, and its output.
local function chunk_of(blocks)
  local code, expected = {}, {}
  for _, block in ipairs(blocks) do
    if block.language == "lua" and not block.file then
      for i = #code + 1, block.line do code[i] = "" end
      for _, line in ipairs(block) do
        code[#code + 1] = line
        expected[#expected + 1] = line:match "%-%-> ?(.*)"
      end
    elseif block.language == "output" and not block.file then
      table.move(block, 1, #block, #expected + 1, expected)
    end
  end
  return table.concat(code, "\n"), expected
end

local function commands_of(block)
  local commands = {}
  for i, line in ipairs(block) do
    local last = commands[#commands]
    if line:find "^%$ " then
      commands[#commands + 1] = { text = line:sub(3), line = block.line + i }
    elseif #assert(last, "a console block must begin with `$ `") == 0 and last.text:find "\\$" then
      last.text = last.text .. "\n" .. line
    else
      last[#last + 1] = line
    end
  end
  return commands
end

-- Returns a function that runs a command in the folder, with `lua5.4` and `recursion` on its path.
local function shell_in(folder, tools)
  local function line_of(command) return support.quote(support.run(command).out:match "[^\n]*") end
  local lua, root = line_of("command -v " .. support.lua), line_of "pwd"
  tools:file("lua5.4", ('#!/bin/sh\nexec %s "$@"\n'):format(lua))
  tools:file("recursion", ('#!/bin/sh\nexec %s %s/scripts/recursion "$@"\n'):format(lua, root))
  assert(support.run(("chmod +x %s/*"):format(support.quote(tools.path))).status == 0)
  return function(command)
    return support.run(("cd %s; PATH=%s:$PATH; exec 2>&1\n%s")
      :format(support.quote(folder.path), support.quote(tools.path), command))
  end
end

-- `prelude`, if given, is shell text that comes before each command.
function manual.check(page, prelude)
  local folder <close>, blocks = support.folder(), blocks_of(page)
  local tools <close> = support.folder()
  local run, written = shell_in(folder, tools), {}
  for _, block in ipairs(blocks) do
    if block.file then
      assert(not written[block.file], ("%s:%d: a second file named %s"):format(page, block.line, block.file))
      written[block.file] = folder:file(block.file, table.concat(block, "\n") .. "\n")
    end
  end

  local code, expected = chunk_of(blocks)
  local result = run("lua5.4 " .. support.quote(tools:file(page, code)))
  lu.assertEquals(result.status, 0, result.out)
  assert_prints(result.out, expected, page)

  for _, block in ipairs(blocks) do
    for _, command in ipairs(block.language == "console" and commands_of(block) or {}) do
      support.needs "command"
      local where = ("%s:%d: %s"):format(page, command.line, command.text)
      assert_prints(run((prelude or "") .. command.text).out, command, where)
    end
  end
end

return manual
