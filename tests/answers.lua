-- Right answers to the assignment, in styles as unlike the model's as students' are. Each replaces some of its files.
local answers = {}

answers.globals_as_in_python = {
  ["mongoose_mod.lua"] = [[
    function population(n)
      if n == 1 or n == 2 then
        return 2
      else
        return population(n-1) + population(n-2)
      end
    end
    print("Enter n:")
    print(population(tonumber(io.read())))]],
  ["fixed_mod.lua"] = [[
    getmetatable("").__index = function(s, i) return string.sub(s, i, i) end
    function palindrome(s)
      if #s <= 1 then return true
      elseif string.find(s[1], "[%p ]") then return palindrome(string.sub(s, 2))
      elseif string.find(s[-1], "[%p ]") then return palindrome(string.sub(s, 1, -2))
      elseif string.lower(s[1]) == string.lower(s[-1]) then return palindrome(string.sub(s, 2, -2))
      else return false end
    end]],
  ["pairs_mod.lua"] = [[
    function countpairs(s)
      print("checking", s)
      if string.len(s) <= 1 then return 0 end
      if string.byte(s, 1) == string.byte(s, 2) then return countpairs(string.sub(s, 3)) + 1 end
      return countpairs(string.sub(s, 2))
    end
    if __name__ == "__main__" then print(countpairs(io.read())) end]],
  ["solver_mod.lua"] = [[
    function make_state(f, t)
      s = {}
      for i = 1, f + t + 1 do table.insert(s, i <= f and "Frog" or i == f + 1 and "" or "Toad") end
      return s
    end
    function find_space(s) for i, v in ipairs(s) do if v == "" then return i end end end
    function is_frog(s, i) if i < 1 or i > #s then return false end return s[i] == "Frog" end
    function is_toad(s, i) if i < 1 or i > #s then return false end return s[i] == "Toad" end
    function move(s, i)
      new = table.move(s, 1, #s, 1, {})
      new[i], new[find_space(s)] = "", s[i]
      return new
    end
    function print_state(s) print(("|" .. table.concat(s, "|") .. "|"):gsub("||", "|    |") .. "") end
    function is_win(s)
      local letters = ""
      for _, v in ipairs(s) do letters = letters .. (v .. "_"):sub(1, 1) end
      return letters:match "^T*_F*$" ~= nil
    end]],
  ["solver.lua"] = [[
    dofile("solver_mod.lua")
    function solvable(s)
      if is_win(s) then print_state(s) return true end
      local n = find_space(s)
      if is_frog(s, n-1) and solvable(move(s, n-1)) then print_state(s) return true end
      if is_frog(s, n-2) and solvable(move(s, n-2)) then print_state(s) return true end
      if is_toad(s, n+1) and solvable(move(s, n+1)) then print_state(s) return true end
      if is_toad(s, n+2) and solvable(move(s, n+2)) then print_state(s) return true end
      return false
    end
    function main()
      print("Enter the number of frogs: ") local f = tonumber(io.read())
      print("Enter the number of toads: ") local t = tonumber(io.read())
      print("\nHere is the initial state:") print_state(make_state(f, t))
      print("\nHere is the solution (in reverse):") solvable(make_state(f, t))
    end
    main()]],
}

answers.accumulators_and_returned_functions = {
  ["mongoose_mod.lua"] = [[
    local function go(n, before, now) if n == 1 then return now end return go(n - 1, now, before + now) end
    return function(n) return go(n, 0.0, 2.0) end]],
  ["fixed_mod.lua"] = [[
    local function same(s, i, j) return i >= j or s:byte(i) == s:byte(j) and same(s, i + 1, j - 1) end
    local function palindrome(s)
      local letters = s:lower():gsub("%A", "")
      return same(letters, 1, #letters)
    end
    return palindrome]],
  ["pairs_mod.lua"] = [[
    local function countpairs(s, from, count)
      local _, last = s:find("(.)%1", from)
      if #s < (from or 1) then return count or 0, "done" end
      return countpairs(s, (last or #s) + 1, (count or 0) + (last and 1 or 0))
    end]],
  ["solver.lua"] = [[
    local function ask(what)
      local n
      repeat io.write("Enter the number of ", what, ": ") n = math.tointeger(tonumber(io.read() or "")) until n
      return n
    end
    local frogs, toads = ask "frogs", ask "toads"
    local B = require "solver_mod"
    local function search(state)
      if B.is_win(state) then return { state } end
      local space = B.find_space(state)
      for _, d in ipairs { -1, -2, 1, 2 } do
        local path = (d < 0 and B.is_frog or B.is_toad)(state, space + d) and search(B.move(state, space + d))
        if path then return table.move({ state }, 1, 1, #path + 1, path) end
      end
    end
    local function solvable(state)
      local path = search(state)
      for _, step in ipairs(path or {}) do B.print_state(step) end
      return path ~= nil, path
    end
    io.stdout:write("Here is the initial state:\n") B.print_state(B.make_state(frogs, toads))
    io.stdout:write("Here is the solution (in reverse):\n") solvable(B.make_state(frogs, toads))
    os.exit(0)]],
}

answers.memos_coroutines_and_tests = {
  ["mongoose_mod.lua"] = [[
    population = setmetatable({ 2, 2 }, { __call = function(self, n)
      self[n] = self[n] or self(n - 1) + self(n - 2)
      return self[n]
    end })
    for n = 1, 30 do print(n, population(n)) end]],
  ["fixed_mod.lua"] = [[
    -- Jos]] .. "\xE9" .. [[

    local broken = require "broken_mod"
    local Fixed = {}
    Fixed.palindrome = function(s)
      local first, middle, last = s:match "^%A*(%a)(.*)(%a)%A*$"
      return not first or first:upper() == last:upper() and Fixed.palindrome(middle)
    end
    assert(Fixed.palindrome "deed" == broken.palindrome "deed")
    return Fixed]],
  ["broken_mod.lua"] = 'return { palindrome = function() error "string index out of range" end }',
  ["pairs_mod.lua"] = [[
    local function found(s)
      return coroutine.wrap(function()
        if #s < 2 then return end
        local is_pair = s:byte(1) == s:byte(2)
        if is_pair then coroutine.yield(true) end
        for _ in found(s:sub(is_pair and 3 or 2)) do coroutine.yield(true) end
      end)
    end
    local M = {}
    function M.countpairs(s) local n = 0 for _ in found(s) do n = n + 1 end return n end
    if not pcall(debug.getlocal, 4, 1) then print(M.countpairs(io.read())) end
    return M]],
}

answers.solvable_among_the_helpers = {
  ["solver_mod.lua"] = function(model)
    return model["solver_mod.lua"]:gsub("return M\n$", "local board = M\n")
      .. model["solver.lua"]:match "\n(.-)\nprint" .. "\nM.solvable = solvable return M"
  end,
  ["solver.lua"] = function(model)
    return 'local board = require "solver_mod"\n' .. model["solver.lua"]:match "\nprint.*":gsub("solvable", "board.%0")
  end,
}

return answers
