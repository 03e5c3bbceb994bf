-- Lists and reads a folder as students hand it in: from a system that ignores letter case, and with an archiver's
-- litter.
local ascii = require "recursion.ascii"
local core = require "recursion.core"
local files = require "recursion.files"

local folder = {}

local MAX_ENTRIES, MAX_LISTED, MAX_BYTES = 10000, 12, 1 << 24
local ARCHIVES = { zip = true, tar = true, gz = true, tgz = true, rar = true, ["7z"] = true }
local LITTER = { __MACOSX = true, ["Thumbs.db"] = true, ["desktop.ini"] = true }

---@param path string
---@return string
function folder.of(path)
  return path:match "^(.*)[/\\]" or "."
end

---@param path string
---@return string
function folder.last_name(path)
  return path:match "^.*[/\\](.*)" or path
end

---@param path string
---@return boolean
function folder.is_absolute(path)
  return (path:find "^[/\\]" or path:find "^[A-Za-z]:[/\\]") ~= nil
end

---@param path string a folder
---@param name string
---@return string
function folder.join(path, name)
  return folder.is_absolute(name) and name or path .. "/" .. name
end

---@param path string
---@return boolean
function folder.has_file(path)
  local file <close> = io.open(path, "rb")
  return file ~= nil and not core.list_folder(path)
end

---@param names string[]?
---@return string[] names in order, less litter and hidden files
local function tidy(names)
  local kept = {}
  for _, name in ipairs(names or {}) do
    if not (name:find "^%." or LITTER[name]) then kept[#kept + 1] = name end
  end
  table.sort(kept, ascii.before)
  return kept
end

---@param path string
---@return string[] names
function folder.list(path)
  return tidy((core.list_folder(path)))
end

---@class recursion.FolderEntry
---@field path string
---@field name string its path within the folder
---@field parent string the path of the folder that holds it
---@field depth integer 0 at the top

---The files at any depth, shallowest first. The limit also ends a circle of links.
---@param path string
---@return recursion.FolderEntry[]
function folder.tree(path)
  local entries, count = {}, 0
  local queue = { { path = path, prefix = "", depth = 0, names = core.list_folder(path) } }
  for _, parent in ipairs(queue) do
    for _, name in ipairs(tidy(parent.names)) do
      count = count + 1
      if count > MAX_ENTRIES then return entries end
      local child, inner, depth = parent.path .. "/" .. name, parent.prefix .. name, parent.depth
      local names = core.list_folder(child)
      if names then
        queue[#queue + 1] = { path = child, prefix = inner .. "/", depth = depth + 1, names = names }
      else
        entries[#entries + 1] = { path = child, name = inner, parent = parent.path, depth = depth }
      end
    end
  end
  return entries
end

---The file of that name, or else the only one that differs from it in letter case alone.
---@param path string a folder
---@param name string
---@return string? path
function folder.find(path, name)
  if folder.has_file(folder.join(path, name)) then return folder.join(path, name) end
  local alike, wanted = {}, ascii.lower(name)
  for _, other in ipairs(core.list_folder(path) or {}) do
    if #other == #name and ascii.lower(other) == wanted then alike[#alike + 1] = folder.join(path, other) end
  end
  return #alike == 1 and alike[1] or nil
end

---@param path string a folder
---@param name string
---@return string message which lists what is there, since that is often the file misnamed
function folder.missing(path, name)
  local names = folder.list(path)
  if #names == 0 then return name .. " is missing: the folder is empty" end
  return ("%s is missing: the folder holds %s%s"):format(
    name, table.concat(names, ", ", 1, math.min(#names, MAX_LISTED)), #names > MAX_LISTED and ", ..." or "")
end

---Reads a file's bytes. Any problem calls it by its last name: feedback should not show a teacher's paths.
---@param path string
---@return string? bytes
---@return string? problem
function folder.read(path)
  local name = folder.last_name(path)
  local is_archive = ARCHIVES[ascii.lower(name):match "%.([a-z7]+)$"]
  if is_archive then return nil, name .. ": this is an archive: unpack it first" end
  local file <close> = io.open(path, "rb")
  if file and (file:seek "end" or 0) > MAX_BYTES and not core.list_folder(path) then
    return nil, name .. " is over the limit of 16 MiB"
  end
  local bytes, problem = files.bytes(path)
  if bytes then return bytes end
  return nil, name .. tostring(problem):sub(#path + 1)
end

return folder
