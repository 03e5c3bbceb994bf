---@meta
-- What bindings/c/trace*.c export.

---@class recursion.core.Log
---@field advance fun(self: recursion.core.Log, is_live: boolean): ... once it ends, the results or the error
---@field abandon fun(self: recursion.core.Log)
---@field summary fun(self: recursion.core.Log): string, integer, integer, integer outcome, events, calls and depth
---@field event fun(self: recursion.core.Log, i: integer): recursion.Event, integer also where its caller began
---@field calls fun(self: recursion.core.Log): recursion.TracedCall[]
---@field diagnose fun(self: recursion.core.Log): table[]

---@class recursion.core
---@field trace_exercise fun(options: table, name: string, ...: any): recursion.core.Log
---@field trace_function fun(options: table, known: table, asks: table, is_live: boolean, ...: any): recursion.core.Log
---@field trace_puzzle fun(options: table, puzzle: recursion.core.Puzzle): recursion.core.Log
---@field definition_of fun(f: function): string?, integer, integer its source, first line and last line
---@field upvalues_of fun(f: function): table<string, any>
---@field compose fun(text: string): string
---@field show fun(value: any, options?: recursion.ShowOptions): string
