-- What the tests of pictures share: puzzles whose names are markup, and a measure of contrast.
local R = require "recursion"

local samples = {}

local NASTY = [[</script><b id="leak">&amp; "]] .. "\\ ]]> $title %1"
samples.NASTY = NASTY

function samples.nasty_script(shapes)
  return R.puzzle {
    name = NASTY, start = 1, goal = 3, shapes = shapes,
    moves = function(n, emit)
      if n < 3 then emit(n + 1, NASTY) end
    end,
    format = function(n) return "\n  " .. NASTY .. "\n" .. n end,
  }
end

-- Swaps, takes, makes and changes pieces.
function samples.nasty_board()
  return R.puzzle {
    start = "<&_/é__", goal = '&"_/__é',
    rules = { { "<& -> &<", name = NASTY }, '< -> "', "é__ -> ééé", "ééé -> __é" },
  }
end

-- JavaScript for contrast(a, b): WCAG's ratio of two computed colours, the first laid over the second.
samples.CONTRAST = [[
  function contrast(a, b) {
    const [over, under] = [a, b].map(colour => colour.match(/[\d.]+/g).map(Number)), alpha = over[3] ?? 1;
    const linear = value => value <= 10 ? value / 3294 : (value / 269 + 0.052) ** 2.4;
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const ratio = light(under.map((value, i) => value + alpha * (over[i] - value))) / light(under);
    return Math.max(ratio, 1 / ratio);
  }
]]

return samples
