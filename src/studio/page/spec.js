// The spec that is open: its text, its history, and the form that the server makes of it.

import { call, problemsOf } from "./api.js";
import { redraw, stopTyping } from "./dom.js";
import { recall, remember } from "./store.js";

/** Changes to one field within this many milliseconds of each other are undone together. */
const ONE_GESTURE = 1000;
const MOST_UNDONE = 200;
/** The form waits for a pause in a drag, and leaves the cores to the answer. */
const PAUSE = 120;

/** @typedef {{ text: string, stamp: string | null }} Version */
/** @typedef {Offer & { id: string, gesture: string | null }} Change */

/** @param {string} folder @param {Source} source @param {string} name */
export function draftKey(folder, source, name) {
  return `draft:${folder}:${source}/${name}`;
}

export class Spec {
  /** @type {Form | null} */
  form = null;
  /** The text is past reading, so the form is that of an earlier one. */
  isFormStale = false;
  /** The variant that the form shows and changes. @type {string | null} */
  variant = null;
  /** By field, what the user has entered that the form doesn't have yet. @type {Map<string, Json>} */
  entered = new Map();
  /** Why the last change could not be made. @type {Problem[]} */
  refusals = [];
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** The browser has any unsaved work. */
  isKept = true;
  onchange = () => {};
  /** @type {Change[]} */
  #queue = [];
  #gesture = { name: /** @type {string | null} */ (null), time: 0 };
  #forms = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {string} folder @param {Source} source @param {string} name @param {Version} file */
  constructor(folder, source, name, file) {
    this.folder = folder;
    this.source = source;
    this.name = name;
    const draft = /** @type {Version | null} */ (recall(this.#key));
    this.wasRestored = draft !== null && draft.text !== file.text;
    /** What the file held when it was last opened or saved. */
    this.savedText = file.text;
    // A draft keeps its old stamp, so that saving it can't hide a change made since.
    const start = this.wasRestored && draft ? draft : file;
    this.text = start.text;
    this.stamp = start.stamp;
    if (this.wasRestored) this.past.push(file.text);
  }

  get #key() {
    return draftKey(this.folder, this.source, this.name);
  }

  get isChanged() {
    return this.text !== this.savedText;
  }

  /** @param {Asked["task"]} task @returns {Asked} */
  asking(task) {
    return { task, name: this.name, text: this.text };
  }

  /** @param {string} text @param {string | null} gesture */
  write(text, gesture = null) {
    if (text === this.text) return void this.describe();
    const time = performance.now();
    if (
      gesture === null ||
      gesture !== this.#gesture.name ||
      time - this.#gesture.time > ONE_GESTURE
    ) {
      this.past = [...this.past.slice(1 - MOST_UNDONE), this.text];
    }
    [this.future, this.#gesture] = [[], { name: gesture, time }];
    this.#adopt(text, gesture === null ? 0 : PAUSE);
  }

  /** @param {"past" | "future"} from */
  travel(from) {
    const text = this[from].pop();
    if (text === undefined) return;
    this[from === "past" ? "future" : "past"].push(this.text);
    this.#gesture.name = null;
    this.#queue.splice(1);
    stopTyping();
    this.#adopt(text, 0);
  }

  /** @param {string} text @param {number} pause */
  #adopt(text, pause) {
    [this.text, this.refusals, this.wasRestored] = [text, [], false];
    this.onchange();
    this.#keepDraft();
    this.#forms += 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.describe(), pause);
    redraw();
  }

  #keepDraft() {
    this.isKept = remember(
      this.#key,
      this.isChanged ? { text: this.text, stamp: this.stamp } : null,
    );
  }

  /** Asks for the form of the present text. */
  async describe() {
    const ticket = ++this.#forms;
    try {
      const { form } = await call("form", this.asking({ form: { variant: this.variant } }));
      if (ticket !== this.#forms || this.#queue.length > 0) return;
      [this.form, this.isFormStale] = [form ?? this.form, form === null];
      if (form) this.variant = form.variant;
      if (this.refusals.length === 0) this.entered.clear();
    } catch {
      // The answer fails in the same way, and says why.
    }
    redraw();
  }

  /**
   * Changes the text as a form does. Of a `gesture`, such as a drag, only the latest step waits.
   * @param {Edit[]} edits @param {Partial<Change>} how
   */
  edit(edits, { id = "", gesture = null, variant = this.variant } = {}) {
    if (gesture !== null && this.#queue.length > 1 && this.#queue.at(-1)?.gesture === gesture)
      this.#queue.pop();
    if (this.#queue.push({ edits, id, gesture, variant }) === 1) void this.#work();
    redraw();
  }

  async #work() {
    for (let change = this.#queue[0]; change; change = this.#queue[0]) {
      const { edits, variant, id, gesture } = change;
      const asked = this.asking({ edit: { edits, variant } });
      try {
        const { text } = await call("edited", asked);
        this.refusals = [];
        if (asked.text === this.text) this.write(text, gesture);
      } catch (error) {
        this.refusals = problemsOf(error).map((problem) => ({ ...problem, key: id }));
      }
      this.#queue.shift();
    }
    redraw();
  }

  /** Says whether it did, which it doesn't over a file that it hasn't seen. @param {string} name */
  async save(name) {
    while (this.#queue.length > 0) await new Promise((go) => setTimeout(go, 10));
    const stamp = this.source === "own" && name === this.name ? this.stamp : null;
    const text = this.text;
    const saved = await call("saved", { task: { save: { stamp } }, name, text });
    if (saved.stamp === null) return false;
    remember(this.#key, null);
    [this.source, this.name, this.stamp, this.savedText] = ["own", name, saved.stamp, text];
    this.wasRestored = false;
    this.#keepDraft();
    return true;
  }

  /** Takes up what the file holds now. Undo brings back the present text. @param {boolean} evenIfChanged */
  async reopen(evenIfChanged) {
    const file = await call("opened", { task: { open: { source: this.source } }, name: this.name });
    if (this.isChanged && !evenIfChanged) return;
    [this.stamp, this.savedText] = [file.stamp, file.text];
    this.write(file.text);
    this.#keepDraft();
  }
}
