-- A stand-in for a module that is compiled when it is first used, so that a script pays only for what it uses.
local first_require, package = require, package or {}
local first_path = package.path

---A host may have taken `require` away since, or changed the path. Both are as they were while the module loads.
---@param name string
---@return any
local function require_as_at_first(name)
  local its_require, its_path = rawget(_ENV, "require"), package.path
  rawset(_ENV, "require", first_require)
  package.path = first_path
  local _ <close> = setmetatable({}, {
    __close = function()
      rawset(_ENV, "require", its_require)
      package.path = its_path
    end,
  })
  return (first_require(name))
end

---@param name string
---@return any module whose fields can be read, and which can be called
return function(name)
  local module
  local function loaded()
    module = module or require_as_at_first(name)
    return module
  end
  return setmetatable({}, {
    __index = function(_, key) return loaded()[key] end,
    __call = function(_, ...) return loaded()(...) end,
  })
end
