// Joins the parts of the page: the menu and the editor, running the script, and the views of what it returned.
import { byId, element, enable, say, showPage, showView } from "./dom.js";
import * as drafts from "./drafts.js";
import { Editor } from "./editor.js";
import { Engine, Problem, Superseded } from "./engine.js";
import examples from "./examples.js";
import { Play } from "./play.js";
import { Tracing } from "./tracing.js";

const LINKED = "linked";

function clearOutput() {
  byId("output").replaceChildren();
  byId("output").hidden = true;
}

const engine = new Engine({
  print(text) {
    byId("output").append(text);
    byId("output").hidden = false;
  },
  clear: clearOutput,
  progress(search) {
    const text = search && `${search.states.toLocaleString()} positions, ${search.seconds.toFixed(0)} s`;
    byId("progress").textContent = text ?? "";
  },
  busy: isBusy => enable("stop", isBusy),
});

function report({ message, line }) {
  byId("problem").textContent = line ? `Line ${line}: ${message}` : message;
  if (line && ran.source === editor.text) editor.mark(line);
}

/** A handler for something that the user does. It clears the last problem, and shows its own. */
const action = work => async event => {
  if (event?.type === "submit") event.preventDefault();
  byId("problem").textContent = "";
  editor.unmark();
  try {
    await work(event);
  } catch (problem) {
    if (problem instanceof Superseded) return;
    if (!(problem instanceof Problem)) throw problem;
    say("");
    report(problem);
  }
};

// ---- Running, and the views ----

let ran = null; // the script and arguments, as they were when Run was pressed
let functions = [];

const ask = request => engine.ask({ ...ran, ...request });
const editor = new Editor(byId("editor"), { edit: save, run: action(() => run()) });
const play = new Play(ask, action), tracing = new Tracing(ask, editor);

const AUTOPLAY = `<script>if (!matchMedia("(prefers-reduced-motion)").matches)
  setTimeout(() => document.getElementById("seek").value === "0" && document.getElementById("play").click(), 900)</script>`;

async function question(verb, autoplay) {
  showView();
  say("Searching…");
  const { remark, failed, html } = await ask({ verb });
  say(remark, failed);
  if (html) showPage(autoplay ? html + AUTOPLAY : html, verb === "solve" ? "The solution" : "The chart");
}

const VIEWS = {
  play: () => play.show(), solve: autoplay => question("solve", autoplay), count: () => question("count"),
  chart: () => question("chart"), value: () => question("value"),
  steps: () => tracing.show("html"), paper: () => tracing.show("paper"), written: () => tracing.invite(),
};

function view(name, ...options) {
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.id === name);
  byId("findings").hidden = true;
  return VIEWS[name](...options);
}

function offerViews(names) {
  for (const button of byId("views").children) button.hidden = !names.includes(button.id);
}

function clear(remark) {
  engine.cancel();
  offerViews([]);
  showView();
  say(remark);
  clearOutput();
  byId("findings").hidden = true;
}

function labelArguments() {
  const chosen = functions.find(each => each.name === byId("function").value);
  byId("parameters").textContent = chosen ? `(${chosen.parameters}) =` : "parameters =";
}

function offerCall(found) {
  const wanted = byId("function").value;
  functions = found.functions;
  byId("function").replaceChildren(...functions.map(({ name }) => new Option(name, name, false, name === wanted)));
  byId("function").hidden = functions.length === 0;
  byId("apply").textContent = functions.length > 0 ? "Trace" : "Apply";
  byId("call").hidden = functions.length === 0 && !found.has_parameters;
  labelArguments();
}

/** @param {boolean} [demonstrate] begin with the solution, playing */
async function run(demonstrate) {
  const before = byId("views").querySelector("[aria-pressed=true]:not([hidden])")?.id;
  clear("Running…");
  ran = { source: editor.text, arguments: byId("arguments").value };
  const found = await ask({ verb: "run", fresh: true, name: byId("function").value });
  offerCall(found);
  offerViews(found.views);
  byId("seat").hidden = !found.views.includes("value");
  play.reset();
  if (found.trouble) report(found.trouble);
  if (found.remark !== undefined) return say(found.remark);
  if (demonstrate && found.views.includes("solve")) return view("solve", true);
  return view(functions.length > 0 && found.views.includes(before) ? before : found.views[0]);
}

// A view of a script that has since been changed would mislead.
const freshly = work => action(async () => {
  const isStale = ran.source !== editor.text || ran.arguments !== byId("arguments").value;
  if (isStale) await run();
  return work();
});

// ---- The menu, drafts and links ----

const typed = () => ({ script: editor.text, arguments: byId("arguments").value, attempt: byId("attempt").value });
const original = () => examples.flatMap(group => group.entries).find(({ key }) => key === byId("examples").value);

function save() {
  const key = byId("examples").value;
  if (drafts.keep("draft." + key, typed()) && drafts.keep("open", key)) drafts.forgetLink();
  else history.replaceState(null, "", drafts.linkTo(typed()));
}

/** Only an example's own text is run unasked: any other might have come from a link, or never end. */
function open(key, linked, demonstrate) {
  byId("examples").value = key;
  const draft = linked ?? drafts.recall("draft." + key) ?? original();
  editor.open(draft.script);
  byId("arguments").value = draft.arguments;
  byId("attempt").value = draft.attempt ?? "";
  byId("call").hidden = true;
  byId("function").replaceChildren();
  enable("reset", key !== LINKED);
  if (draft.script === original()?.script && draft.arguments === original().arguments) return run(demonstrate);
  clear(linked ? "This script came from a link. Read it, and then press Run." : "Press Run.");
}

function openFirst() {
  const linked = drafts.linked(), last = drafts.recall("open"), menu = byId("examples");
  const hasLinked = linked || drafts.recall("draft." + LINKED);
  menu.replaceChildren(...hasLinked ? [new Option("From a link", LINKED)] : [], ...examples.map(({ title, entries }) =>
    Object.assign(element("optgroup", ...entries.map(entry => new Option(entry.title, entry.key))), { label: title })));
  if (linked) return open(LINKED, linked);
  return open([...menu.options].some(option => option.value === last) ? last : examples[0].entries[0].key, null, true);
}

async function share() {
  history.replaceState(null, "", drafts.linkTo(typed()));
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  say(copied ? "A link to this script has been copied." : "The page's address is now a link to this script.");
}

function reset() {
  if (!original()) return;
  byId("arguments").value = original().arguments;
  editor.replace(original().script);
  return run();
}

byId("run").onclick = byId("call").onsubmit = action(() => run());
byId("stop").onclick = () => engine.stop();
byId("reset").onclick = action(reset);
byId("share").onclick = action(share);
byId("function").onchange = action(() => run());
byId("arguments").oninput = byId("attempt").oninput = save;
byId("marking").onsubmit = freshly(() => tracing.check());
for (const button of byId("views").children) button.onclick = freshly(() => button.hidden || view(button.id));
byId("examples").onchange = action(({ target }) => {
  drafts.forgetLink();
  drafts.keep("open", target.value);
  return open(target.value, null);
});
addEventListener("hashchange", action(() => drafts.linked() && openFirst()));
action(openFirst)();
