-- The still pictures of R.draw, as browsers and Graphviz render them.
local R = require "recursion"
local browser = require "tests.browser.browser"
local lu = require "luaunit"
local samples = require "tests.browser.samples"
local support = require "tests.support"

local tests = {}

local NASTY, nasty_board, nasty_script = samples.NASTY, samples.nasty_board, samples.nasty_script

function tests.test_every_svg_is_well_formed_and_holds_all_its_parts()
  local pictures = { R.draw.chart(R.load "sliding":census(), { title = NASTY }) }
  for _, p in ipairs {
    R.load "frogs", R.load "triangle_pegs", R.load "hanoi", R.load "rush_hour", R.load "pancakes", nasty_board(),
    nasty_script(), nasty_script(function(n) return { { x = n, y = -n, width = 1, height = 2, label = NASTY } } end),
  } do
    pictures[#pictures + 1] = R.draw.strip(p, p:solve(), { title = NASTY })
  end
  local page <close> = browser.open "<!DOCTYPE html><body>"
  for _, picture in ipairs(pictures) do
    lu.assertEquals(page:eval(([[
      const svg = new DOMParser().parseFromString(%s, "image/svg+xml").documentElement;
      if (svg.querySelector("parsererror")) return svg.textContent;
      document.body.replaceChildren(svg);
      const box = svg.getBBox(), view = svg.viewBox.baseVal;
      const fits = box.x >= 0 && box.y >= 0 && box.width <= view.width && box.height <= view.height;
      return fits ? svg.querySelector("text").textContent : "something is cut off";
    ]]):format(require("dkjson").encode(picture))), NASTY)
  end
end

local function census_page()
  local census = R.load "sliding":census()
  return R.draw.chart(census, { format = "html", title = NASTY }), census
end

function tests.test_the_census_page_lists_its_layers_under_a_header_that_stays()
  local html, census = census_page()
  browser.on_screens(html, function(page)
    local sizes = {}
    for i, text in ipairs(page:texts "td:nth-child(2)") do sizes[i] = tonumber((text:gsub(",", ""))) end
    lu.assertEquals({ sizes, page:text "h1" }, { census.layers, NASTY })
    page:eval 'document.querySelector("tbody tr:nth-child(25)").scrollIntoView({ block: "center" })'
    lu.assertTrue(page:in_view "th" and page:in_view "th:last-child")
  end)
end

function tests.test_the_census_pages_labels_are_legible_and_apart()
  local long = { layers = {} }
  for i = 1, 20000 do long.layers[i] = i * i end
  for _, html in ipairs { census_page(), (R.draw.chart(long, { format = "html" })) } do
    browser.on_screens(html, function(page)
      lu.assertEquals(page:eval [[
        const labels = [...document.querySelectorAll("svg text")], box = label => label.getBoundingClientRect();
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return labels.filter(label => box(label).height < 12 || box(label).left < 0 || box(label).right > innerWidth ||
          labels.some(other => other !== label && meet(box(label), box(other)))).map(label => label.textContent);]], {})
    end)
  end
end

function tests.test_the_census_page_is_dark_in_dark_mode()
  browser.on_screens(census_page(), function(page)
    lu.assertEquals(page:eval(samples.CONTRAST .. [[
      const styles = selector => [...document.querySelectorAll(selector)].map(node => getComputedStyle(node));
      const panel = styles("figure")[0].backgroundColor;
      return [contrast(panel, "rgb(0, 0, 0)") < 2,
        styles("rect").every(({ fill }) => contrast(fill, "rgb(0, 0, 0)") < 9),
        styles("text").every(({ fill }) => contrast(fill, panel) >= 4.5)];]]), { true, true, true })
    lu.assertEquals(page:violations(), {})
  end, { browser.dark(browser.PHONE), browser.dark(browser.DESKTOP), browser.dark(browser.FIREFOX) })
end

function tests.test_graphviz_draws_the_graph()
  for _, p in ipairs { R.load "frogs", R.load "jugs", nasty_board(), nasty_script() } do
    local run = support.run("dot -Tsvg", R.draw.graph(p))
    lu.assertEquals({ run.status, run.err }, { 0, "" })
    lu.assertEquals(select(2, run.out:gsub('class="node ', "")), p:census().states)
  end
  local drawn = support.run("dot -Tsvg", R.draw.graph(nasty_script())).out
  lu.assertStrContains(drawn, "&lt;/script&gt;&lt;b id=&quot;leak&quot;&gt;&amp;amp; &quot;\\ ]]&gt;")
end

return tests
