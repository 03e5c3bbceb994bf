-- The workloads of `make bench`, in the order they run. Every file in rows/ returns a list of them. Each has
--   name, title
--   ask        function(options): the answer, through the module
--   threaded   whether to time it on one thread and on two as well
--   cpp        the command of its C++ peer
--   lua        function(): the same answer in plain Lua
--   long       whether it takes a minute or more, and so runs only when asked for
--   slow       the peers that run only when asked for
--   targets    cpp, lua: times as fast as that peer; threads: two against one; mib; seconds; answer: its most;
--              within = { workload, factor }: at most that many times the other's time
--   grows_to   a larger workload of its kind, whose answer measures its size as this one's does
local support = require "tests.support"

local workloads = {}
for path in support.run("ls tests/bench/rows/*.lua").out:gmatch "[^\n]+" do
  for _, workload in ipairs(dofile(path)) do workloads[#workloads + 1], workload.file = workload, path end
end
return workloads
