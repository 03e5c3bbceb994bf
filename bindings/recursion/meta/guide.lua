---@meta
-- The guides of recursion.core.

---@class recursion.core
---@field guide recursion.core.guide

---@class recursion.core.guide
---@field search fun(p: recursion.core.Puzzle, options: table, pieces?: table, squares?: table): recursion.core.Search
---@field take fun(search: recursion.core.Search): userdata, integer
---@field bound fun(guide: userdata, position: any): integer?
