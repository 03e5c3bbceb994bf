-- Random puzzles keep to the notation that the engine reads. FEATURES_OFF="chain walls" leaves more out.
local R = require "recursion"
local Graph = require "tests.reference.graph"

local features = {}

local PROBES = {
  rows = { "a_/__ -> _a/__" }, holes = { "a#_ -> _#a" }, change = { "a", change = { a = "_" } },
  clip = { "*a_ -> *_a", clip = true }, cycles = { cycles = { { 1, 2 } } }, blocks = { blocks = "a" },
  chain = { "a_ -> _a", chain = true }, slide = { "a_ -> _a", slide = true }, free = { "a_ -> _a", cost = 0 },
}

local has = {}
for name, rule in pairs(PROBES) do has[name] = pcall(R.puzzle, { start = "a__/___", rules = { rule } }) end
has.walls = pcall(R.puzzle, { start = "a__", rules = { "a_ -> _a" }, walls = { { 2, 3 } } })
has.words = pcall(R.puzzle, { start = "a _ _", rules = { "a _ -> _ a" }, words = true })
has.mover = R.puzzle { start = "a_", rules = { "a_ -> _a" } }:moves "a_"[1].path ~= nil
features.has = has
has.free = has.free and Graph.knows_free_moves
for name in (os.getenv "FEATURES_OFF" or ""):gmatch "%a+" do has[name] = false end
if os.getenv "FEATURES_ALL" then setmetatable(has, { __index = function() return true end }) end
for name in pairs(os.getenv "FEATURES_ALL" and has or {}) do has[name] = nil end

local NEEDS = { rows = "rows", lights = "clip", cycles = "cycles", blocks = "blocks", chains = "chain", ice = "slide" }

function features.allow_family(name)
  return not NEEDS[name] or has[NEEDS[name]]
end

function features.allow(spec)
  if (spec.walls and not has.walls) or (spec.words and not has.words) then return false end
  for _, rule in ipairs(spec.rules or {}) do
    rule = type(rule) == "string" and { rule } or rule
    local text = rule[1] or ""
    for name in pairs(PROBES) do
      local uses = rule[name] or name == "rows" and text:find "/" or name == "holes" and text:find "#"
      if (uses or name == "free" and rule.cost == 0) and not has[name] then return false end
    end
  end
  return true
end

return features
