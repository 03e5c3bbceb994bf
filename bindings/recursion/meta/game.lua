---@meta
-- The values and games of recursion.core.

---The value of a game, unless that is a whole number. It has `tostring`, `..`, `+`, `-` and comparisons.
---@class recursion.Value
---@operator add(recursion.Value|number): recursion.Value|integer
---@operator sub(recursion.Value|number): recursion.Value|integer
---@operator unm: recursion.Value

---@class recursion.core
---@field game_value fun(text: string|number|recursion.Value): integer|recursion.Value
