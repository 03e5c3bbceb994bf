---@meta
-- What bindings/c/trace*.c export.

---@class recursion.core.Log
---@field advance fun(self: recursion.core.Log, is_live: boolean): ... once it ends, the results or the error
---@field abandon fun(self: recursion.core.Log)
---@field summary fun(self: recursion.core.Log): string, integer, integer, integer, boolean see trace.c
---@field event fun(self: recursion.core.Log, i: integer): recursion.Event, integer, string? see trace.c
---@field calls fun(self: recursion.core.Log): recursion.TracedCall[]
---@field has_changes fun(self: recursion.core.Log): boolean
---@field diagnose fun(self: recursion.core.Log): table[]

---@class recursion.core
---@field trace_exercise fun(options: table, name: string, ...: any): recursion.core.Log
---@field trace_function fun(options: table, inspector: table, is_live: boolean, ...: any): recursion.core.Log
---@field trace_puzzle fun(options: table, puzzle: recursion.core.Puzzle): recursion.core.Log
---@field definition_of fun(f: function): string?, integer, integer, integer source, first and last lines, parameters
---@field upvalues_of fun(f: function): table<string, any>
---@field compose fun(text: string): string
---@field show fun(value: any, options?: recursion.ShowOptions): string
