-- child.lua FILE WORKLOAD ask|lua [THREADS]: one run, in a process of its own so that its peak memory is its own.
-- Like the C++ peers, it prints the answer and that peak.
local file, name, contender, threads = ...

for _, workload in ipairs(dofile(file)) do
  if workload.name == name then print(workload[contender] { threads = tonumber(threads) }) end
end
print(require("tests.support").read("/proc/self/status"):match "VmHWM:[^\n]*")
os.exit(true) -- without closing the state: freeing a peer's millions of strings is no part of its search
