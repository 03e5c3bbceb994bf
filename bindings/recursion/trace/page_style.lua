-- The CSS of a trace's page. The page is as tall as its window, so the buttons and what they did are seen together.
return [[
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2330; --faint: #565f70; --rule: #d9dde5;
  --now: #dbe8ff; --accent: #1a52b8; --value: #11673a; --error: #ab1f15; --again: #fdeab3; --row: 24px; }
@media (prefers-color-scheme: dark) { :root { --page: #12151b; --card: #1b2029; --ink: #e4e8ef; --faint: #a9b2c1;
  --rule: #333b49; --now: #21395f; --accent: #9cc0ff; --value: #6fd39a; --error: #ff9d96; --again: #594710; } }
@media (pointer: coarse) { :root { --row: 28px; } }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; padding: 14px 16px 10px; height: 100vh; height: 100dvh; display: flex; flex-direction: column;
  gap: 10px; background: var(--page); color: var(--ink); font: 15px/1.4 system-ui, sans-serif; }
h1, code, .list, #source { font-family: ui-monospace, Menlo, Consolas, monospace; }
h1, #summary, #status p { white-space: pre; overflow: hidden; text-overflow: ellipsis; }
h1 { margin: 0; font-size: 20px; }
h2 { margin: 0; padding: 6px 12px; font-size: 13px; color: var(--faint); border-bottom: 1px solid var(--rule); }
p { margin: 0; }
#summary, #position, #keys, #status, .aside { color: var(--faint); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }

#findings { margin-top: 6px; padding: 4px 10px; border-radius: 6px; background: var(--again); }
#findings summary { cursor: pointer; font-weight: 600; line-height: 24px; }
#findings div { max-height: 16vh; overflow: auto; overflow-wrap: anywhere; }
.finding { margin: 2px 0 4px; }

main { flex: 1; min-height: 0; display: flex; flex-direction: column; gap: 10px; }
#controls, #buttons, #grain, #seek { display: flex; align-items: center; gap: 6px; }
#controls { flex-wrap: wrap; gap: 6px 16px; }
#controls button { padding: 6px 12px; font: inherit; color: inherit; background: var(--card); white-space: nowrap;
  border: 1px solid var(--rule); border-radius: 6px; cursor: pointer; touch-action: manipulation; }
#controls [aria-disabled=true] { opacity: .45; cursor: default; }
#controls [aria-pressed=true] { background: var(--now); border-color: var(--accent); }
#grain span, #position { white-space: nowrap; font-variant-numeric: tabular-nums; }
#seek { flex: 1; }
#slider { flex: 1; width: 60px; accent-color: var(--accent); }

#status { padding: 6px 12px; background: var(--card); border: 1px solid var(--rule); border-radius: 8px; }
#status p { display: flex; column-gap: .5em; }
#status code { overflow: hidden; text-overflow: ellipsis; min-width: 0; }
#call, #step { color: var(--ink); }
#outcome { flex: none; max-width: 75%; }
#note { overflow: hidden; text-overflow: ellipsis; }

#panels { flex: 1; min-height: 200px; display: grid; gap: 10px; grid-template: minmax(0, 1fr) / 8fr 7fr 7fr; }
section { display: flex; flex-direction: column; min-width: 0; min-height: 0; background: var(--card);
  border: 1px solid var(--rule); border-radius: 8px; overflow: hidden; }
section > div { flex: 1; overflow: auto; overflow-anchor: none; font-size: 14px; }
.list > div, #source > div { width: max-content; min-width: 100%; }
.row, .frame, .local, .line { display: block; width: 100%; height: var(--row); padding: 0 12px; border: 0; margin: 0;
  font: inherit; line-height: var(--row); color: inherit; background: none; text-align: left; white-space: pre; }
.row, .frame { cursor: pointer; }
@media (hover: hover) { .row:hover, .frame:hover { background: var(--page); } }
.guides { display: inline-block; height: 100%; vertical-align: top;
  background: repeating-linear-gradient(90deg, var(--rule) 0 1px, transparent 1px 16px); }
.row.later { color: var(--faint); font-style: italic; }
.row.open, .frame { color: var(--accent); font-weight: 600; }
.frame { box-shadow: 0 -1px var(--rule); }
.frame small { margin-left: 12px; font: 12px system-ui, sans-serif; color: var(--faint); }
.local { padding-left: 28px; }
.row.now, .frame.now, .local.now, .line.now { background: var(--now); }
.line { height: 22px; line-height: 22px; padding-left: 0; tab-size: 4; }
.line::before { content: attr(data-number); display: inline-block; min-width: 3.2em; padding-right: 1em;
  box-sizing: border-box; text-align: right; color: var(--faint); }
.line.now { box-shadow: inset 3px 0 var(--accent); }
#source .aside { padding: 8px 12px; font-family: system-ui, sans-serif; }
.return { color: var(--value); }
.error { color: var(--error); }
.again { margin-left: 8px; padding: 1px 6px; border-radius: 8px; background: var(--again); color: var(--ink);
  font: 12px system-ui, sans-serif; }
#keys { font-size: 13px; }
kbd { padding: 0 4px; font: inherit; color: var(--ink); background: var(--card); border: 1px solid var(--rule);
  border-radius: 4px; }

@media (max-width: 1100px) and (min-height: 600px) {
  #panels { grid-template: minmax(0, 1fr) minmax(0, 1fr) / 1fr 1fr; }
  #tree-panel { grid-area: 1 / 2 / 3; }
}
@media (max-width: 600px) {
  body { padding: 8px; gap: 6px; font-size: 14px; }
  main { gap: 6px; }
  h1 { font-size: 16px; }
  h2 { padding: 2px 12px; font-size: 12px; }
  section > div { font-size: 13px; }
  .line { height: 20px; line-height: 20px; }
  #panels { gap: 6px; grid-template: repeat(3, minmax(0, 1fr)) / 1fr; }
  #tree-panel { grid-area: auto; }
  #controls { gap: 6px 10px; }
  #buttons { width: 100%; }
  #buttons button { flex: auto; padding: 9px 4px; }
  #grain button { padding: 6px 8px; }
  #grain span { display: none; }
}
@media (max-height: 480px) {
  body { padding: 6px; gap: 4px; font-size: 14px; }
  main { gap: 4px; }
  h1 { font-size: 15px; }
  #panels { min-height: 130px; }
}
@media (pointer: coarse) { body:not(.has-keys) #keys { display: none; } }
]]
