-- What was written against a release still works. Each folder in tests/released/ has that release's
-- headers, a program that uses its structs, and the examples of its manual. None is ever edited.
local lu = require "luaunit"
local manual = require "tests.manual"
local outside = require "tests.install.outside"
local support = require "tests.support"

local T = {}

-- Installs today's libraries under a release's headers, and returns shell text that selects them.
local function install_under(folder, release)
  outside.run(folder, ('make install-c PREFIX="$SCRATCH"; rm -r "$SCRATCH/include"; cp -r %s/include "$SCRATCH"')
    :format(release))
  return ("export PKG_CONFIG_PATH=%s/lib/pkgconfig LD_LIBRARY_PATH=%s/lib; "):format(folder.path, folder.path)
end

local function check_c_programs(release, version)
  local folder <close> = support.folder()
  local installed = install_under(folder, release)
  local function run(commands) return outside.run(folder, installed .. commands) end
  run(('cc %s/structs.c $(pkg-config --cflags --libs recursion) -o "$SCRATCH/old"; "$SCRATCH/old"'):format(release))
  manual.check(release .. "/manual/c-api.md", outside.FORGET .. installed)

  -- A program that was linked at the time asks for the libraries by these names.
  for _, library in ipairs { "librecursion", "librecursion-lua" } do
    local name = ("%s.so.%s"):format(library, version:match "^%d+")
    lu.assertStrContains(run('readelf --dynamic "$SCRATCH"/lib/' .. name), "soname: [" .. name .. "]")
  end

  local missing = run [[cd "$SCRATCH"; nm -jD --defined-only lib/librecursion.so > exported
    grep -h '^REC_API' include/recursion/*.h | grep -o 'rec_[a-z0-9_]*(' | tr -d '(' | grep -vxFf exported || true]]
  lu.assertEquals(missing, "")
end

for version in support.run("ls tests/released").out:gmatch "[^\n]+" do
  local release, prefix = "tests/released/" .. version, "test_" .. version:gsub("%W", "_")
  T[prefix .. "_c_programs"] = function() check_c_programs(release, version) end
  for page in support.run("ls " .. release .. "/manual").out:gmatch "[^\n]+" do
    if page ~= "c-api.md" then
      T[prefix .. "_" .. page:gsub("%W", "_")] = function() manual.check(release .. "/manual/" .. page) end
    end
  end
end

return T
