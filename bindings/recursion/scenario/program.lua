-- A program is one run of a user's files, as if started in their folder: its globals, and the files that it has loaded.
local contrast = require "recursion.scenario.contrast"
local core = require "recursion.core"
local environment = require "recursion.scenario.environment"
local files = require "recursion.files"
local folder = require "recursion.scenario.folder"
local judge = require "recursion.scenario.judge"
local loader = require "recursion.scenario.loader"

---@class recursion.ProgramOptions
---@field home string the user's folder
---@field console recursion.Console which is open while any file loads
---@field seconds number for each file to load in
---@field is_shared? boolean it has the real libraries and names files by their paths, as `call` and `trace` want
---@field unaided? boolean whether to note calls to the module's exercises
---@field watcher? recursion.GuardWatcher of files as they load
---@field guess? fun(name: string): string? the path of a file that is not where it is asked for
---@field is_script? fun(path: string): boolean whether a file is meant to be a program, and so to read input
---@field stalls? table<string, { seconds: number, line: integer }> files found to run long, by earlier programs too

---@class recursion.Program: recursion.ProgramOptions
---@field globals table
---@field sources table<string, true> the names of the chunks that are the user's
---@field notes string[] what a person should know
---@field borrowed? string the last of the module's exercises that it called, where that is watched
---@field loaded table<string, recursion.LoadedFile> by path
---@field private given table the globals that it began with
---@field private loading? recursion.LoadedFile
local Program = {}
Program.__index = Program

-- A file that asks this often, with nothing to read, would ask for ever.
local MAX_READS = 100

---@param text string?
function Program:note(text)
  self.notes[#self.notes + 1] = text
end

---@param message string
---@return string
local function in_brief(message)
  return contrast.cut(message:match "[^\n]*", 200)
end

---@private
---@param name string
---@param problem string
function Program:note_refusal(name, problem)
  self:note(("%s could not be loaded (%s)"):format(name, in_brief(problem)))
end

---@private
---@param path string
---@return string name what messages call it: feedback should not show a teacher's paths
---@return string? source
---@return string? problem
function Program:read(path)
  if self.is_shared then return path, files.bytes(path) end
  local name = path:sub(1, #self.home + 1) == self.home .. "/" and path:sub(#self.home + 2) or folder.last_name(path)
  local source, problem = folder.read(path)
  self.sources["@" .. name] = true
  self.console:replace(files.lent, "@" .. name, source)
  return name, source, problem
end

---@param path string
---@param globals? table
---@return function? chunk
---@return string? problem
function Program:compile(path, globals)
  local name, source, problem = self:read(path)
  if not source then return nil, problem end
  local chunk, mistake = files.compile(source, name, globals or self.globals)
  if mistake then self:note_refusal(name, mistake) end
  return chunk, mistake
end

---@private
---@param file recursion.LoadedFile
---@return string? trouble
function Program:trouble_with(file)
  if file.ending == "returned" then return nil end
  if file.ending == "raised" or file.ending == "refused" then return judge.tidy(judge.error_text(file.problem)) end
  if file.reads > MAX_READS then return "loading the file kept asking for input" end
  local ending = file.ending == "halted" and not self.console.exit and "time" or file.ending
  return "loading the file " .. judge.cut_short({ max_seconds = self.seconds },
    { ending = ending, exit = self.console.exit })
end

---@private
---@param file recursion.LoadedFile
---@param path string
function Program:report_on(file, path)
  if file.ending == "refused" then return self:note_refusal(file.name, file.trouble) end
  if file.reads > 0 and self.is_script and self.is_script(path) then return end
  if file.trouble then
    self:note(("%s %s as it loaded (%s), so only what it had defined by then was used"):format(file.name,
      file.reads > 0 and "read input and stopped" or "stopped", in_brief(file.trouble):gsub("^loading the file", "it")))
  elseif file.reads > 0 then
    self:note(("%s read input as it loaded"):format(file.name))
  end
end

---Runs a file for its functions. What it prints or reads on the way is as if it had not.
---@param path string
---@param module_name? string by default, from its path
---@return recursion.LoadedFile
function Program:load(path, module_name)
  local name, source, problem = self:read(path)
  local file, console, outer = loader.new(name, source or "", self.globals, self.given), self.console, self.loading
  local rewind, stall = console:bookmark(), self.stalls[path]
  self.loaded[path], self.loading, file.reads = file, file, 0
  if source then
    file:run {
      path = path, module_name = module_name or folder.last_name(path):gsub("%.lua$", ""), seconds = self.seconds,
      watcher = self.watcher, stop_line = stall and stall.seconds >= self.seconds and stall.line or nil,
    }
  else
    file.ending, file.problem = "refused", problem
  end
  environment.keep_string_methods()
  self.loading, file.trouble = outer, self:trouble_with(file)
  rewind()
  if file.ending == "time" and file.line then self.stalls[path] = { seconds = self.seconds, line = file.line } end
  if file.ending == "memory" then collectgarbage() end
  self:report_on(file, path)
  return file
end

---What a file gives to the `require` or `dofile` of another. While that is being loaded for its functions, this one's
---leftover code is forgiven too. At any other time it runs as it would under `lua`.
---@private
---@param path string
---@param ... string
---@return any ...
function Program:run_neighbour(path, ...)
  if not self.loading then return assert(self:compile(path))(...) end
  local file = self:load(path, (...))
  if file.ending == "refused" then error(file.trouble, 0) end
  return file.returned or file.trouble and file:module()
end

---@param name string of a module, such as "lib.board" or "./board"
---@return string
local function file_of(name)
  return (name:gsub("%.", "/"):gsub("^/+", ""))
end

---@private
---@param name string
---@return string? path
function Program:find_module(name)
  local templates = "?.lua;?/init.lua;" .. self.globals.package.path
  for template in templates:gmatch "[^;]+" do
    local file = template:gsub("^%.[/\\]", ""):gsub("%?", { ["?"] = file_of(name) })
    local path = not folder.is_absolute(file) and folder.find(self.home, file)
    if path then return path end
  end
end

---A copy of a part of this module, in which the answers note when they are called.
---@private
---@param name string
---@return table?
function Program:own_module(name)
  if self.is_shared or name ~= "recursion" and name ~= "recursion.solver" then return nil end
  local module = environment.copy(require(name))
  local answers = name == "recursion" and require("recursion.exercises").public or module
  for key, answer in pairs(self.unaided and answers or {}) do
    module[key] = function(...)
      self.borrowed = key == "main" and "solver" or key
      return answer(...)
    end
  end
  return module
end

---A file in the marker's own folder, such as a model answer, must not stand in for a missing one.
---@param name string
---@return boolean
local function is_installed(name)
  if package.loaded[name] or package.preload[name] then return true end
  local path = package.searchpath(name, package.path) or package.searchpath(name, package.cpath)
  return path ~= nil and not path:find "^%.[/\\]"
end

---@package
---@param name string
---@return any
function Program:require(name)
  local package = self.globals.package
  local loaded, preload = package.loaded, package.preload[name]
  if loaded[name] then return loaded[name] end
  local path = not preload and self:find_module(name)
  if not (path or preload or self.is_shared or is_installed(name)) then
    path = self.guess and self.guess(file_of(name) .. ".lua")
      or error(("module '%s' not found: no such file was handed in"):format(name), 3)
  end
  local earlier = path and self.loaded[path]
  local value
  if earlier then
    value = earlier.ending == "refused" and error(earlier.trouble, 0) or earlier.returned
  elseif path then
    value = self:run_neighbour(path, name, path)
  elseif preload then
    value = preload(name)
  else
    value = self:own_module(name) or require(name)
  end
  local file = path and self.loaded[path] -- which may have stopped before its `return`, or have none
  loaded[name] = value or loaded[name] or file and file:module() or true
  return loaded[name]
end

---@package
---@param name any
---@return any path of the file that the program means by this name
function Program:at_home(name)
  environment.keep_string_methods()
  if type(name) ~= "string" or self.is_shared then return name end
  return folder.find(self.home, name) or folder.join(self.home, name)
end

---Makes the functions that load code stay within the program.
---@package
function Program:define_loaders()
  local globals = self.globals
  local function code_path(name)
    local path = self:at_home(name)
    return self.guess and not folder.has_file(path) and self.guess(name) or path
  end
  function globals.require(name)
    environment.keep_string_methods()
    return (self:require(name))
  end
  function globals.load(chunk, name, mode, env) return load(chunk, name, mode, env or globals) end
  function globals.loadfile(name, _, env) return self:compile(code_path(name), env) end
  function globals.dofile(name) return self:run_neighbour(code_path(name)) end
  globals._G, globals.arg = globals, { [0] = "recursion" }
  self.given = setmetatable(environment.copy(globals), getmetatable(globals))

  function self.console.on_read()
    local file = self.loading
    if not file then return end
    file.reads = file.reads + 1
    if file.reads > MAX_READS and not self.console:has_input() then core.halt() end
  end
end

---@param options recursion.ProgramOptions
---@return recursion.Program
return function(options)
  local program = setmetatable(options, Program) --[[@as recursion.Program]]
  program.sources, program.notes, program.loaded, program.stalls = {}, {}, {}, options.stalls or {}
  program.globals = options.is_shared and setmetatable({}, { __index = _G })
    or environment.fresh(options.console, function(name) return program:at_home(name) end)
  program:define_loaders()
  return program
end
