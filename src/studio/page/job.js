// Work on the server that one panel shows: its progress, its last good screen, and its errors.

import { follow, problemsOf } from "./api.js";
import { redraw } from "./dom.js";

/** While a slider moves, a run gets this many milliseconds to show something before the next. */
const GRACE = 150;

export class Job {
  /** @type {Shown | null} */
  shown = null;
  /** @type {Finished | null} */
  finished = null;
  /** @type {Problem[]} */
  problems = [];
  /** @type {Axis[]} */
  axes = [];
  percent = 0;
  /** What is shown belongs to an earlier spec or question. */
  isStale = false;
  wasCancelled = false;
  /** @type {AbortController | null} */
  #running = null;
  /** @type {Asked | null} */
  #next = null;
  #isInGrace = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  get isRunning() {
    return this.#running !== null;
  }

  /** Takes the place of any earlier run. @param {Asked} asked */
  start(asked) {
    this.#next = asked;
    this.isStale = true;
    if (!this.#isInGrace) this.#endGrace();
  }

  cancel() {
    this.wasCancelled = this.isRunning;
    this.#running?.abort();
    this.#running = this.#next = null;
    this.#endGrace();
    redraw();
  }

  /** The spec has changed, and this job is not run again by itself. */
  outdate() {
    this.cancel();
    this.isStale = true;
    this.problems = [];
  }

  #endGrace() {
    clearTimeout(this.#timer);
    this.#isInGrace = false;
    if (this.#next) void this.#run(this.#next);
  }

  /** @param {Asked} asked */
  async #run(asked) {
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    [this.#next, this.percent, this.wasCancelled, this.#isInGrace] = [null, 0, false, true];
    this.#timer = setTimeout(() => this.#endGrace(), GRACE);
    redraw();
    try {
      await follow(asked, (reply) => this.#hear(reply), running.signal);
    } catch (error) {
      if (running.signal.aborted) return;
      this.problems = problemsOf(error);
      this.isStale = true;
    }
    if (this.#running !== running) return;
    this.#running = null;
    this.#endGrace();
    redraw();
  }

  /** @param {Reply} reply */
  #hear(reply) {
    if (reply.event === "progress") this.percent = reply.percent;
    if (reply.event === "axes") [this.axes, this.problems] = [reply.axes, []];
    if (reply.event === "screen") {
      [this.shown, this.problems, this.isStale] = [reply, [], this.#next !== null];
      if (reply.stage === "finished") this.finished = reply;
      this.#endGrace();
    }
    redraw();
  }
}
