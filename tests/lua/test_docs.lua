local lu = require "luaunit"
local manual = require "tests.manual"
local support = require "tests.support"

local T = {}

for page in support.run("ls README.md docs/*.md").out:gmatch "[^\n]+" do
  -- That page's examples need the installed C library: tests/install runs them.
  if page ~= "docs/c-api.md" then
    T["test_" .. page:gsub("%W", "_")] = function() manual.check(page) end
  end
end

function T.test_the_reference_names_every_export()
  local page = support.read "docs/lua-api.md"
  for name in pairs(require "recursion") do lu.assertStrContains(page, "`R%." .. name .. "%f[^%w_]", true) end
end

function T.test_links_lead_somewhere()
  support.needs "posix"
  for page in support.run("ls README.md docs/*.md").out:gmatch "[^\n]+" do
    for path, anchor in support.read(page):gsub("```.-```", ""):gmatch "%]%(([^#:)]*)#?([^:)]*)%)" do
      local target = path == "" and page or page:gsub("[^/]*$", "") .. path
      assert(io.open(target)):close()
      local anchors = { [""] = true }
      for heading in (anchor == "" and "" or support.read(target)):gmatch "\n#+ ([^\n]*)" do
        anchors[heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-")] = true
      end
      lu.assertTrue(anchors[anchor], ("%s links to %s#%s"):format(page, target, anchor))
    end
  end
end

function T.test_a_wrong_example_is_caught()
  local folder <close> = support.folder()
  local function check(text) manual.check(folder:file("page.md", text)) end
  check "```lua\nlocal a = 1\n```\n```lua\nprint(a, 2) --> 1 2\n```\n"
  check "```text file=a\nx y z\n```\n```console\n$ cat a\nx ...\n```\n"
  lu.assertErrorMsgContains("should print", check, "```lua\nprint(1) --> 2\n```\n")
  lu.assertErrorMsgContains("should print", check, "```console\n$ echo a\nb\n```\n")
  lu.assertErrorMsgContains("page.md:3: slip", check, "text\n```lua\nerror 'slip'\n```\n")
end

return T
