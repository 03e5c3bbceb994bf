---@meta
-- The puzzle and search userdata of recursion.core. A key is the engine's bytes for a position.

---@class recursion.core
---@field board fun(definition: table): recursion.core.Puzzle
---@field script fun(definition: table): recursion.core.Puzzle
---@field search fun(p: recursion.core.Puzzle, question: string, options: table, ...: any): recursion.core.Search

---@class recursion.core.Puzzle
---@field moves fun(self, position: any): recursion.Move[]
---@field is_goal fun(self, position: any): boolean
---@field key fun(self, position: any): string
---@field position fun(self, key: string): any
---@field start fun(self): string

---@class recursion.core.Search
---@field step fun(self, work: integer?): table?, recursion.core.Route?
---@field close fun(self)

---@class recursion.core.Route
---@field outline fun(self): integer, integer, string
---@field size fun(self): integer
---@field walk fun(self): { next: fun(self): recursion.Move? }
