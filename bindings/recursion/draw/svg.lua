-- SVG as text. Pictures use presentation attributes only, with no style sheet and no ids, so they
-- look the same in a browser, an editor and a README, and any number can share one page.
local check = require "recursion.check"
local escape = require "recursion.escape"
local words = require "recursion.draw.words"

local svg = {}

svg.PAPER, svg.INK, svg.FAINT, svg.RULE = "#fcfaf5", "#2b2a26", "#77736a", "#e4dfd2"
svg.GREEN, svg.AMBER, svg.WHITE = "#2f8f5b", "#c96a1b", "#ffffff"
svg.MONOSPACE = "ui-monospace, 'DejaVu Sans Mono', Menlo, Consolas, monospace"
svg.MARGIN, svg.HEADING = 28, 88 -- the content starts this far from the left and the top

local SANS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"

---A number to one decimal place, with a full stop whatever the host's locale.
---@param value number
---@return string
local function decimal(value)
  local tenths = math.floor(math.abs(value) * 10 + 0.5)
  local sign = value < 0 and tenths > 0 and "-" or ""
  return sign .. tenths // 10 .. (tenths % 10 == 0 and "" or "." .. tenths % 10)
end

---Fills each % of a template with the next number.
---@param template string
---@param ... number
---@return string
function svg.numbers(template, ...)
  local values, used = { ... }, 0
  return (template:gsub("%%", function()
    used = used + 1
    return decimal(values[used])
  end))
end

---@param name string
---@param attributes table<string, string|number> an underscore in a key stands for a hyphen
---@param content? string markup
---@return string
function svg.element(name, attributes, content)
  local parts = { "<", name }
  for _, key in ipairs(check.sorted_keys(attributes)) do
    local value = attributes[key]
    local text = type(value) == "number" and decimal(value) or escape.xml(value --[[@as string]])
    parts[#parts + 1] = (' %s="%s"'):format(key:gsub("_", "-"), text)
  end
  parts[#parts + 1] = content and (">%s</%s>"):format(content, name) or "/>"
  return table.concat(parts)
end

---@param text string
---@param attributes table<string, string|number>
---@return string
function svg.text(text, attributes)
  return svg.element("text", attributes, escape.xml(text))
end

---@param x number
---@param y number
---@param content string markup
---@return string
function svg.at(x, y, content)
  return svg.element("g", { transform = svg.numbers("translate(% %)", x, y) }, content)
end

---About how wide a text is set, erring on the wide side.
---@param text string
---@param size number
---@return number
function svg.text_width(text, size)
  return words.width(text) * size * 0.61
end

---A whole picture: a heading on paper, above content of the given size.
---@param heading { title: string, subtitle: string }
---@param width number
---@param height number
---@param content string markup
---@return string
function svg.document(heading, width, height, content)
  width = math.max(width, svg.text_width(heading.title, 22), svg.text_width(heading.subtitle, 13))
  width, height = math.ceil(width + 2 * svg.MARGIN), math.ceil(height + svg.HEADING + svg.MARGIN)
  local parts = {
    "",
    svg.element("title", {}, escape.xml(heading.title .. ": " .. heading.subtitle)),
    svg.element("rect", { width = width, height = height, rx = 14, fill = svg.PAPER }),
    svg.text(heading.title, { x = svg.MARGIN, y = 43, font_size = 20, font_weight = 700, fill = svg.INK }),
    svg.text(heading.subtitle, { x = svg.MARGIN, y = 65, font_size = 14, fill = svg.FAINT }),
    svg.at(svg.MARGIN, svg.HEADING, content),
    "",
  }
  return svg.element("svg", {
    xmlns = "http://www.w3.org/2000/svg", role = "img", font_family = SANS,
    width = width, height = height, viewBox = svg.numbers("0 0 % %", width, height),
  }, table.concat(parts, "\n")) .. "\n"
end

return svg
