// The page's side of the worker. Work that must end is ended by replacing the worker. That loses nothing, since
// each request carries the script, and all else that its answer depends on.

// The worker keeps shorter limits of its own, but cannot break into all code. A search reports as it goes, so a long
// silence is an endless loop.
const SILENT_SECONDS = 15, MOST_SECONDS = 60;

/** What a request fails with. `line` is in the script. */
export class Problem extends Error {
  /** @param {string} message @param {number} [line] */
  constructor(message, line) {
    super(message);
    this.line = line;
  }
}

/** What it fails with when a newer one takes its place. */
export class Superseded extends Error {}

export class Engine {
  #listener;
  #worker = null;
  #job = null; // the request in the worker: { request, resolve, reject, silence, deadline }
  #next = null;

  /** @param {{ print(text: string), clear(), progress(search?: object), busy(is: boolean) }} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Takes the place of any request before it. One that is `brief` is left to finish, unheard.
   * @param {{ verb: string, source: string, fresh?: boolean, brief?: boolean }} request @returns {Promise<object>} */
  ask(request) {
    this.cancel();
    return new Promise((resolve, reject) => {
      this.#next = { request, resolve, reject };
      if (!this.#job) this.#begin();
    });
  }

  cancel() {
    for (const job of [this.#next, this.#job]) job?.reject(new Superseded());
    this.#next = null;
    if (this.#job && !this.#job.request.brief) this.#abandon(new Superseded());
  }

  stop() {
    this.#next?.reject(new Problem("Stopped."));
    this.#next = null;
    if (this.#job) this.#abandon(new Problem("Stopped."));
  }

  #begin() {
    if (!this.#worker) {
      this.#worker = new Worker("worker.js");
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#worker.onerror = () => this.#job && this.#abandon(new Problem("The engine could not be loaded."));
    }
    [this.#job, this.#next] = [this.#next, null];
    this.#worker.postMessage(this.#job.request);
    this.#listener.busy(true);
  }

  #finish() {
    const job = this.#job;
    clearTimeout(job.silence);
    clearTimeout(job.deadline);
    this.#job = null;
    this.#listener.progress();
    this.#listener.busy(false);
    if (this.#next) this.#begin();
    return job;
  }

  #abandon(reason) {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = null;
    this.#finish().reject(reason);
  }

  #endAfter(seconds, why) {
    const end = () => this.#abandon(new Problem(`Stopped after ${seconds} seconds: ${why}`));
    return setTimeout(end, seconds * 1000);
  }

  #hear({ printed, begun, loading, loaded, search, reply, problem, crash }) {
    const job = this.#job;
    if (printed) this.#listener.print(printed);
    if (loading) this.#listener.clear();
    if (begun) job.deadline = this.#endAfter(MOST_SECONDS, "this search is too large for the browser.");
    if (search) this.#listener.progress(search);
    if (begun || loaded || search) {
      clearTimeout(job.silence);
      job.silence = this.#endAfter(SILENT_SECONDS, "the script was still running. Is a loop endless?");
    }
    if (crash) this.#abandon(new Problem(`The engine stopped: ${crash}.`));
    else if (problem) this.#finish().reject(new Problem(problem.message, problem.line));
    else if (reply) this.#finish().resolve(reply);
  }
}
