std = "lua54"
max_line_length = 120

-- Declarations for the type checker have parameters but no bodies.
files["bindings/recursion/meta"] = { unused_args = false }

-- So have the functions that students are to write, and nothing calls them yet.
files["scripts/scenarios/start/assignment"] = { unused = false }
