-- The exercise's palindrome, with its faults. Write its trace
-- under "Check mine", and then find a text that it gets wrong.
return require "recursion".broken_palindrome
