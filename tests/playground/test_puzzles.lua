-- Puzzles and games in the playground: solved, counted, charted and played.
local browser = require "tests.browser.browser"
local lu = require "luaunit"
local site = require "tests.playground.site"

local tests = {}

function tests.test_the_first_screen_shows_frogs_being_solved()
  site.on_screens(function(page)
    page:enter "iframe"
    page:wait 'Number(document.getElementById("seek").value) > 0'
    lu.assertTrue(page:in_view ".scene")
    page:enter()
    lu.assertNotNil(page:text ".cm-keyword")
    for _, url in ipairs(page:requests()) do
      lu.assertTrue(url:find(site.HOME, 1, true) == 1 or url:find "^about:" ~= nil, url)
    end
  end)
end

function tests.test_a_changed_rule_is_played_and_solved()
  site.on_screens(function(page)
    site.run(page, (site.script(page):gsub("FFF_TTT", "F_T"):gsub("TTT_FFF", "T_F"):gsub("F%?_ %-> _%?F", "_F -> F_")))
    site.await(page, "#answer", "Click a piece")
    site.click(page, 1, 3)
    lu.assertEquals(site.position(page), "TF_")
    site.click(page, 2) -- it may go either way, by the new rule or the old
    site.await(page, "#answer", "Solved in 3 moves! That is the best possible.")
    page:click "#count"
    site.await(page, "#answer", "1 shortest solution; infinitely many in all")
    page:click "#chart"
    site.await(page, "#answer", "positions can be reached")
    page:click "#solve"
    site.await(page, "#answer", "Solved in 3 moves, which")
  end)
end

function tests.test_a_lost_position_is_warned_of_and_can_be_undone()
  site.on_screens(function(page)
    page:click "#play"
    site.rest(page)
    site.click(page, 3, 2)
    site.await(page, "#answer", "This position is lost")
    page:click "#undo"
    site.rest(page)
    lu.assertEquals({ site.position(page), page:text "#answer" }, { "FF_FTTT", "After 1 move." })
    page:click "#hint"
    site.await(page, "#answer", "Hint: toad hops 5 → 3; a goal is 14 away.")
  end)
end

function tests.test_hints_solve_it_by_keyboard_alone()
  site.on_screens(function(page)
    site.run(page, 'return require "recursion".frogs_and_toads { frogs = 1, toads = 1 }')
    site.await(page, "#answer", "Click a piece")
    local function tab_to(selector, key)
      for _ = 1, 20 do
        if page:eval(("return document.activeElement.matches(%q)"):format(selector)) then return end
        page:press(key)
      end
      lu.fail("the keyboard never reached " .. selector)
    end
    tab_to(".CodeMirror *", "Tab")
    for move = 1, 3 do
      tab_to("#hint", move == 1 and "Tab" or "Shift+Tab")
      page:press "Enter"
      site.await(page, "#answer", "Hint:")
      tab_to(".hinted", "Tab")
      page:press "Space"
      site.rest(page)
    end
    site.await(page, "#answer", "Solved in 3 moves!")
  end, { browser.LAPTOP, browser.FIREFOX })
end

function tests.test_a_block_is_picked_up_and_put_down()
  local page <close> = site.open(browser.PHONE)
  site.choose(page, "#examples", "catalogue.klotski")
  site.click(page, 17)
  lu.assertEquals(#page:texts "#moves button", 2)
  site.click(page, 19)
  lu.assertStrContains(site.position(page), "__hi")
  page:click "#solve"
  site.await(page, "#answer", "Solved in 81 moves")
end

function tests.test_a_game_is_played_against_the_engine()
  site.on_screens(function(page)
    site.choose(page, "#examples", "catalogue.toads_and_frogs")
    site.click(page, 3)
    lu.assertEquals({ site.position(page), page:text "#answer" }, { "TT_TF_FF", "Your move." })
    site.click(page, 2)
    site.await(page, "#answer", "This position is lost")
    page:click "#undo"
    site.rest(page)
    lu.assertEquals(site.position(page), "TT_TF_FF")
    site.choose(page, "#seat", "right left")
    lu.assertEquals(site.position(page), "TT_T_FFF")
    page:click "#value"
    site.await(page, "#answer", "The value is +-1/8: whoever moves first wins.")
  end)
end

function tests.test_every_entry_of_the_menu_runs()
  local page <close> = site.open(browser.LAPTOP)
  local keys = page:eval 'return [...document.getElementById("examples").options].map(option => option.value)'
  lu.assertTrue(#keys > 25)
  for _, key in ipairs(keys) do
    site.choose(page, "#examples", key)
    lu.assertEquals(page:text "#problem", "", key)
    lu.assertTrue(page:eval 'return document.querySelector("#moves button:not([hidden] *), iframe") !== null', key)
  end
end

function tests.test_parameters_are_typed_beside_a_puzzle()
  local page <close> = site.open(browser.LAPTOP)
  site.choose(page, "#examples", "catalogue.hanoi")
  site.fill(page, "#arguments", "{ discs = 4 }")
  page:click "#solve"
  site.await(page, "#answer", "Solved in 15 moves")
  site.fill(page, "#arguments", "{ disks = 4 }")
  page:click "#apply"
  site.await(page, "#problem", "disks")
end

return tests
