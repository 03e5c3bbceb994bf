-- The frame of an HTML page that needs no other file, in light and dark.
local escape = require "recursion.escape"

local TEMPLATE = [[
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<style>
:root {
  color-scheme: light dark;
  --page: #f3efe5; --card: #fcfaf5; --ink: #2b2a26; --faint: #69655c; --rule: #e4dfd2;
  --accent: #2f8f5b; --mark: #f6dc9c; --square: #ebe6d9; --edge: #0008;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #191a1c; --card: #232528; --ink: #ece9e1; --faint: #a09c93; --rule: #35383d;
    --mark: #6b5a2a; --square: #41454c; --edge: #c9c5bb;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0 auto; padding: 28px 20px; max-width: 1080px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, "Segoe UI", Helvetica, Arial, sans-serif;
}
h1 { margin: 0; font-size: 26px; line-height: 1.2; overflow-wrap: anywhere; }
header p { margin: 4px 0 20px; color: var(--faint); }
@media (max-width: 720px) { body { padding: 16px 8px; } header { padding: 0 8px; } }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: 14px; }
$style</style>
</head>
<body>
<header><h1>$title</h1><p>$subtitle</p></header>
$body
</body>
</html>
]]

---@param heading { title: string, subtitle: string }
---@param style string CSS
---@param body string markup
---@return string
return function(heading, style, body)
  local title, subtitle = escape.xml(heading.title), escape.xml(heading.subtitle)
  return (TEMPLATE:gsub("%$(%a+)", { title = title, subtitle = subtitle, style = style, body = body }))
end
