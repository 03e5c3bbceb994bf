-- The prompt of `play`. It reads whole lines, so moves can also come from a pipe.
local output = require "recursion.cli.output"
local terminal = require "recursion.cli.terminal"
local words = require "recursion.draw.words"

---@return string? answer nil when the player has had enough
return function()
  output.write "> "
  output.flush()
  local line = io.read "l"
  if not line or not terminal.is_at(0) then output.line(line and words.lines(line)[1]) end
  local answer = line and line:lower():match "^%s*(.-)%s*$"
  return answer ~= "q" and answer ~= "quit" and answer ~= "exit" and answer or nil
end
