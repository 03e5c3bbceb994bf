// The script's editor, and the mark on a line that is at fault.

export class Editor {
  #mirror;
  #marked = [];

  /** @param {HTMLElement} place @param {{ edit(): void, run(): void }} listener */
  constructor(place, listener) {
    // Tab is left to the browser, so that the keyboard is never trapped here.
    this.#mirror = CodeMirror(place, {
      mode: "lua", theme: "playground", lineNumbers: true, lineWrapping: true, matchBrackets: true,
      inputStyle: "contenteditable", screenReaderLabel: "The script, in Lua",
      extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Enter": listener.run, "Cmd-Enter": listener.run },
    });
    this.#mirror.on("change", (_, { origin }) => {
      this.unmark();
      if (origin !== "setValue") listener.edit();
    });
    new ResizeObserver(() => this.#mirror.refresh()).observe(place);
  }

  get text() {
    return this.#mirror.getValue();
  }

  /** Shows another document, with no history. @param {string} text */
  open(text) {
    this.#mirror.setValue(text);
    this.#mirror.clearHistory();
  }

  /** An edit, which can be undone. @param {string} text */
  replace(text) {
    this.#mirror.replaceRange(text, { line: 0, ch: 0 }, { line: this.#mirror.lineCount() });
  }

  /** @param {number} line from 1 */
  mark(line) {
    const place = { line: Math.min(Number(line) || 1, this.#mirror.lineCount()) - 1, ch: 0 };
    this.#marked.push(this.#mirror.addLineClass(place.line, "background", "faulty"));
    this.#mirror.scrollIntoView(place, 40);
  }

  unmark() {
    for (const line of this.#marked.splice(0)) this.#mirror.removeLineClass(line, "background", "faulty");
  }
}
