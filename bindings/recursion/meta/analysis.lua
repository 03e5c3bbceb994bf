---@meta
-- What recursion.core says of a search that is a complete analysis.

---@class recursion.core
---@field analysis recursion.core.analysis

---@class recursion.core.analysis
---@field distance fun(search: recursion.core.Search, position: any): integer?
---@field hint fun(search: recursion.core.Search, position: any): recursion.Move?
---@field hardest fun(search: recursion.core.Search): string, integer?
---@field count fun(search: recursion.core.Search, position: any): integer|recursion.Big
---@field layers fun(search: recursion.core.Search): table<integer, integer>, integer
---@field next fun(search: recursion.core.Search, filter: table, passed: integer): integer, string?, integer?
