-- Exercise 4(a): the helpers of Frogs and Toads.

-- The frogs, the space and the toads, such as { "Frog", "", "Toad" }.
local function make_state(frogs, toads)
  error("make_state is not written yet")
end

-- The number of the empty square.
local function find_space(state)
  error("find_space is not written yet")
end

-- Whether square i holds a frog.
local function is_frog(state, i)
  error("is_frog is not written yet")
end

-- Whether square i holds a toad.
local function is_toad(state, i)
  error("is_toad is not written yet")
end

-- A new state, in which the creature at i has gone into the space.
local function move(state, i)
  error("move is not written yet")
end

-- Prints one line, such as |Frog| |Toad|
local function print_state(state)
  error("print_state is not written yet")
end

-- Whether all the toads are left of the space, and all the frogs right of it.
local function is_win(state)
  error("is_win is not written yet")
end

return {
  make_state = make_state,
  find_space = find_space,
  is_frog = is_frog,
  is_toad = is_toad,
  move = move,
  print_state = print_state,
  is_win = is_win,
}
