-- The globals of a fresh run of a student's files: copies of the standard libraries, so that nothing which one case
-- leaves behind reaches the next.
local environment = {}

local BASICS = [[_VERSION assert collectgarbage error getmetatable ipairs next pairs pcall print rawequal rawget
  rawlen rawset select setmetatable tonumber tostring type warn xpcall]]
local LIBRARIES = "coroutine debug io math os package string table utf8"
local STRING_EVENTS = "__index __call __add __sub __mul __div __mod __pow __unm __idiv"
local TAKE_A_FILE_NAME = { io = { "open", "lines", "input", "output" }, os = { "remove" } }

---@param map table
---@return table
function environment.copy(map)
  local copy = {}
  for key, value in pairs(map) do copy[key] = value end
  return copy
end

---@param console recursion.Console already open, since the libraries are copied as they stand
---@param at_home fun(name: any): any the path of a file that the student names
---@return table globals
function environment.fresh(console, at_home)
  local globals = {}
  local loaded = { _G = globals }
  for name in BASICS:gmatch "%S+" do globals[name] = _G[name] end
  for name in LIBRARIES:gmatch "%S+" do
    globals[name] = package.loaded[name] and environment.copy(package.loaded[name])
    loaded[name] = globals[name]
  end
  globals.package.loaded, globals.package.preload, globals.package.path = loaded, {}, "./?.lua"
  for library, names in pairs(TAKE_A_FILE_NAME) do
    for _, name in ipairs(names) do
      local plain = globals[library][name]
      globals[library][name] = function(file, ...) return plain(at_home(file), ...) end
    end
  end

  -- Students add string methods, and s[i] as in Python, but all strings share one metatable.
  local strings = getmetatable ""
  for event in STRING_EVENTS:gmatch "%S+" do
    console:replace(strings, event, event == "__index" and globals.string or strings[event])
  end
  return globals
end

local mended = setmetatable({}, { __mode = "k" })

---A common recipe for s[i] does away with the methods of strings, which the marker's own code needs.
function environment.keep_string_methods()
  local strings = getmetatable ""
  local index = strings.__index
  if type(index) ~= "function" or mended[index] then return end
  strings.__index = function(text, key) return string[key] or index(text, key) end
  mended[strings.__index] = true
end

return environment
