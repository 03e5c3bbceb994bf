-- A text report for each subject, in a file named after it.
local disk = require "recursion.cli.disk"
local failure = require "recursion.cli.failure"
local output = require "recursion.cli.output"
local style = require "recursion.cli.marking.style"
local text = require "recursion.cli.marking.text"

---@param entries recursion.cli.SubjectEntry[]
---@return string folder the longest that all their names start with, and its slash
local function common_folder(entries)
  local common = entries[1].name:match "^.*/" or ""
  for _, entry in ipairs(entries) do
    while entry.name:sub(1, #common) ~= common do common = common:match "^(.*/)." or "" end
  end
  return common
end

---Only what tells subjects apart: class/ann/work and class/bob/work become ann_work and bob_work.
---@param entries recursion.cli.SubjectEntry[]
---@return string[]
local function short_names(entries)
  local names, skipped = {}, #common_folder(entries)
  for i, entry in ipairs(entries) do
    local name = entry.name:sub(skipped + 1):gsub("%.lua$", ""):gsub("^[./]+", ""):gsub("/", "_")
    names[i] = name ~= "" and name or "feedback"
  end
  return style.distinct(names)
end

---Makes the folder now, so that a bad one is refused before any marking is done.
---@param folder string
---@param entries recursion.cli.SubjectEntry[]
---@return fun(entry: recursion.cli.SubjectEntry, result: recursion.ScenarioResult) write
return function(folder, entries)
  if not disk.make_folder(disk.tidy(folder)) then
    failure.raise("cannot make the feedback folder '%s'", folder)
  end
  local names = {}
  for i, name in ipairs(short_names(entries)) do names[entries[i]] = name end
  local function path_of(entry) return ("%s/%s.txt"):format(folder, names[entry]) end
  output.check_file(path_of(entries[1]))
  return function(entry, result) output.file(path_of(entry), text.feedback(names[entry], result)) end
end
