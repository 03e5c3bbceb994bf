-- `make bench`: times the workloads beside their peers, and says which targets are met.
--   make bench ONLY="W1 W2"      only those; "exercises", "tracing" and "marking" are the scripts beside this one
--   make bench ONLY="slow"       with the long workloads and the slowest peers too
--   make bench ONLY="alone W3"   with no peers
-- A time is the wall clock of a whole process, the best of a few if it is short. Only a wrong
-- answer fails the run, since times vary with the machine.
local support = require "tests.support"
local workloads = require "tests.bench.workloads"

local SCRIPTS = { "exercises", "tracing", "marking" }
local MOST_REPEATS, SECONDS_TO_REPEAT_IN = 5, 1.5
local THREAD_NOISE = 0.95 -- "never slower" allows for this much
local PEERS = { { key = "cpp", label = "C++" }, { key = "lua", label = "plain Lua" } }

local by_name = {}
for _, workload in ipairs(workloads) do
  assert(not by_name[workload.name], "two workloads are named " .. workload.name)
  by_name[workload.name] = workload
end

---- Measuring ----

local function run_once(command)
  local run = support.run("date +%s%N && " .. command .. " && date +%s%N")
  local began, answer, kib, ended = run.out:match "^(%d+)\n(%d+)\nVmHWM:%s*(%d+) kB\n(%d+)\n$"
  assert(began, command .. " gave no answer:\n" .. run.out .. run.err)
  return { answer = answer, mib = kib / 1024, seconds = (ended - began) / 1e9 }
end

local measured = {}

local function measure(command)
  if measured[command] then return measured[command] end
  local spent = 0
  for _ = 1, MOST_REPEATS do
    local run = run_once(command)
    if not measured[command] or run.seconds < measured[command].seconds then measured[command] = run end
    spent = spent + run.seconds
    if spent > SECONDS_TO_REPEAT_IN then break end
  end
  return measured[command]
end

local function measure_child(workload, contender, threads)
  return measure(("%s tests/bench/child.lua %s %s %s %s")
    :format(support.lua, workload.file, workload.name, contender, threads or ""))
end

local function measure_peer(workload, key)
  if key == "lua" then return measure_child(workload, "lua") end
  return measure(support.quote(os.getenv "BUILD" or "build") .. "/bench/" .. workload.cpp)
end

-- On two cores the default is two threads, and that run need not be made again.
local two_threads = tonumber(support.run("nproc").out) ~= 2 and 2 or nil

---- Reporting ----

local met, missed = 0, {}

local function judge(workload, holds, target)
  if holds then met = met + 1 else missed[#missed + 1] = workload.name .. ": " .. target end
  print(("  %-6s  %s"):format(holds and "met" or "MISSED", target))
end

local function show(label, run, own)
  print(("  %-12s %8.3f s %7.1f MiB %8.2fx"):format(label, run.seconds, run.mib, run.seconds / own.seconds))
  assert(run.answer == own.answer, ("%s answers %s, but recursion %s"):format(label, run.answer, own.answer))
end

local function judge_ratio(workload, ratio, least, what, noise)
  judge(workload, ratio >= least * (noise or 1), ("%.2fx %s (at least %gx)"):format(ratio, what, least))
end

local function judge_targets(workload, runs)
  local targets, own = workload.targets or {}, runs.own
  for _, peer in ipairs(PEERS) do
    if targets[peer.key] and runs[peer.key] then
      judge_ratio(workload, runs[peer.key].seconds / own.seconds, targets[peer.key], "as fast as " .. peer.label)
    end
  end
  if targets.threads then
    local noise = targets.threads == 1 and THREAD_NOISE or nil
    judge_ratio(workload, runs.one.seconds / runs.two.seconds, targets.threads, "as fast on two threads", noise)
  end
  for _, limit in ipairs { { "mib", "MiB" }, { "seconds", "s" }, { "answer", "as the answer" } } do
    local value, most = tonumber(own[limit[1]]), targets[limit[1]]
    if most then judge(workload, value <= most, ("%.3f %s (at most %g)"):format(value, limit[2], most)) end
  end
  if targets.within then
    local other, most = table.unpack(targets.within)
    local ratio = own.seconds / measure_child(by_name[other], "ask").seconds
    judge(workload, ratio <= most, ("%.2fx the time of %s (at most %gx)"):format(ratio, other, most))
  end
end

local function show_growth(small, name)
  local large = measure_child(by_name[name], "ask")
  print(("  %s is %.1fx the size, and takes %.1fx the time and %.1fx the memory"):format(
    name, large.answer / small.answer, large.seconds / small.seconds, large.mib / small.mib))
end

local function bench(workload, flags)
  local own = measure_child(workload, "ask")
  local runs = { own = own }
  print(("\n%s: %s = %s"):format(workload.name, workload.title, own.answer))
  show("recursion", own, own)
  if workload.threaded then
    runs.one, runs.two = measure_child(workload, "ask", 1), measure_child(workload, "ask", two_threads)
    show("one thread", runs.one, own)
    show("two threads", runs.two, own)
  end
  for _, peer in ipairs(PEERS) do
    if workload[peer.key] and not flags.alone and (flags.slow or not (workload.slow or {})[peer.key]) then
      runs[peer.key] = measure_peer(workload, peer.key)
      show(peer.label, runs[peer.key], own)
    end
  end
  judge_targets(workload, runs)
  if workload.grows_to then show_growth(own, workload.grows_to) end
end

---- The run ----

local names = {}
for _, workload in ipairs(workloads) do names[#names + 1] = workload.name end
table.move(SCRIPTS, 1, #SCRIPTS, #names + 1, names)

local flags, chosen = {}, {}
for _, word in ipairs(arg) do
  if word == "slow" or word == "alone" then
    flags[word] = true
  else
    local known = table.concat(names, " ")
    assert((" " .. known .. " "):find(" " .. word .. " ", 1, true), ("no workload %s among: %s"):format(word, known))
    chosen[#chosen + 1] = word
  end
end

io.stdout:setvbuf "line"
for _, name in ipairs(#chosen > 0 and chosen or names) do
  if by_name[name] and by_name[name].long and #chosen == 0 and not flags.slow then
    print(("\n%s: skipped, as it is long; ask for it by name, or add \"slow\""):format(name))
  elseif by_name[name] then
    bench(by_name[name], flags)
  else
    print("\n" .. name)
    assert(os.execute(("%s tests/bench/%s.lua"):format(support.lua, name)))
  end
end
print(("\n%d puzzle targets met, %d missed"):format(met, #missed))
for _, target in ipairs(missed) do print("  " .. target) end
