// A function's trace: stepped through, written out, or used to mark the user's own.
import { byId, element, say, showPage, showView } from "./dom.js";

export class Tracing {
  #ask;
  #editor;

  /** @param {(request: object) => Promise<object>} ask @param {import("./editor.js").Editor} editor */
  constructor(ask, editor) {
    // The script is run afresh, so that one trace never finds a memo that another has filled.
    this.#ask = request => ask({ ...request, fresh: true, name: byId("function").value });
    this.#editor = editor;
  }

  /** @param {"html"|"paper"} style */
  async show(style) {
    const { text, remark, failed, findings, line } = await this.#ask({ verb: "trace", style });
    say(remark, failed);
    if (line) this.#editor.mark(line);
    for (const finding of findings) if (finding.line) this.#editor.mark(finding.line);
    byId("findings").replaceChildren(...findings.map(finding => element("li", finding.message)));
    byId("findings").hidden = findings.length === 0;
    if (style === "html") return showPage(text, "The trace, step by step");
    byId("text").textContent = text;
    showView("text");
  }

  invite() {
    say("");
    byId("mistakes").replaceChildren();
    showView("marking");
  }

  async check() {
    const { remark, ok, problems } = await this.#ask({ verb: "check", attempt: byId("attempt").value });
    say(remark, !ok);
    byId("mistakes").replaceChildren(...problems.map(({ line, message, expected, got }) => element("li",
      line ? `Line ${line}: ${message}` : message,
      expected ? element("code", `expected: ${expected}`) : "", got ? element("code", `written:  ${got}`) : "")));
  }
}
