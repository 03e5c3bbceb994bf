-- The colour of each kind of piece.
local check = require "recursion.check"
local svg = require "recursion.draw.svg"

---@alias recursion.draw.Look { fill: string, ink: string, label: string? }

local RED = "#c2453f"
local PALETTE = {
  "#3572b0", RED, svg.GREEN, "#8257b5", svg.AMBER, "#17858f", "#bb4585", "#6f7f1f", "#5560c4", "#8a5a3c",
}
local CUSTOMARY = { F = svg.GREEN, T = svg.AMBER, W = svg.WHITE, B = "#33363d" }

---@param kinds table<string, true>
---@param hero? string
---@return table<string, string> fills of frogs, toads, White, Black and the hero
local function reserved(kinds, hero)
  local fills = {}
  local is_alphabet = kinds.A or kinds.C -- where B is only the letter between them
  for kind, fill in pairs(is_alphabet and {} or CUSTOMARY) do fills[kind] = kinds[kind] and fill end
  if hero then fills[hero] = fills[hero] or RED end
  return fills
end

---@param kinds table<string, true>
---@param hero? string the one piece that the goal is about
---@return table<string, recursion.draw.Look>
return function(kinds, hero)
  local fills, is_taken, spare, looks = reserved(kinds, hero), {}, {}, {}
  for _, fill in pairs(fills) do is_taken[fill] = true end
  for _, fill in ipairs(PALETTE) do spare[#spare + 1] = not is_taken[fill] and fill or nil end
  local names = check.sorted_keys(kinds)
  for i, name in ipairs(names) do
    local fill = fills[name] or spare[(i - 1) % #spare + 1]
    local is_peg = #names == 1 and name == "o"
    looks[name] = { fill = fill, ink = fill == svg.WHITE and svg.INK or svg.WHITE, label = not is_peg and name or nil }
  end
  return looks
end
