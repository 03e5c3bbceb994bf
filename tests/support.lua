-- What tests need of the shell: commands, scratch folders and a browser.
local support = {}

-- The interpreter that is running the suite.
support.lua = os.getenv "LUA" or "lua5.4"

-- What each port lacks; scripts/make/ports.sh names the one that is running.
local LACKS = ({
  arm = { "speed", "ulimit" },
  windows = { "speed", "ulimit", "signals", "posix" },
  wasm = { "speed", "ulimit", "signals", "posix", "threads", "command" },
})[os.getenv "PORT_UNDER_TEST"]

-- Skips the running test on a port that lacks this.
function support.needs(feature)
  for _, lacked in ipairs(LACKS or {}) do require("luaunit").skipIf(lacked == feature, "needs " .. feature) end
end

-- How many random cases to try, given the usual number.
function support.cases(usual)
  return LACKS and math.ceil(usual / 5) or usual
end

function support.quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

function support.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

function support.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

local Folder = {}
Folder.__index = Folder

function Folder:__close()
  os.execute("rm -rf " .. support.quote(self.path))
end

-- Writes a file in the folder and returns its path.
function Folder:file(name, text)
  local path = self.path .. "/" .. name
  if name:find "/" then assert(os.execute("mkdir -p " .. support.quote(path:match "^(.*)/"))) end
  return support.write(path, text)
end

-- A scratch folder: `local folder <close> = support.folder()`.
function support.folder()
  local pipe <close> = assert(io.popen "mktemp -d")
  return setmetatable({ path = pipe:read "l" }, Folder)
end

-- Runs a shell command, and returns { status, out, err }. A signal gives 128 + its number.
function support.run(command, input)
  local folder <close> = support.folder()
  local base = support.quote(folder.path)
  folder:file("in", input or "")
  local _, how, code = os.execute(("(%s\n) <%s/in >%s/out 2>%s/err"):format(command, base, base, base))
  return {
    status = how == "signal" and 128 + code or code,
    out = support.read(folder.path .. "/out"),
    err = support.read(folder.path .. "/err"),
  }
end

-- Opens a page in headless Chromium, runs `script` (the body of an async function) once it has
-- loaded, and returns what the script returned, through JSON.
function support.in_browser(page, script)
  local folder <close> = support.folder()
  local path = folder:file("page.html", page .. [[<script>addEventListener("load", async () => {
    let result;
    try { result = { value: await (async () => { ]] .. script .. [[ })() }; }
    catch (problem) { result = { problem: String(problem) }; }
    document.documentElement.textContent = "RESULT:" + encodeURIComponent(JSON.stringify(result));
  })</script>]])
  local browser = support.run(([[env -u LD_PRELOAD chromium --headless --disable-gpu --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --window-size=1280,800 \
    $(test "$(id -u)" = 0 && echo --no-sandbox) --virtual-time-budget=30000 --user-data-dir=%s \
    --dump-dom %s]]):format(support.quote(folder.path .. "/profile"), support.quote("file://" .. path)))
  local encoded = assert(browser.out:match "^.-<html[^>]*>RESULT:([^<]*)", browser.err)
  local json = encoded:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
  local result = require("dkjson").decode(json)
  assert(not result.problem, result.problem)
  return result.value
end

return support
