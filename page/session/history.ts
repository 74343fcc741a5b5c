// Undo and redo, over all the files of a spec.

import { signal } from "@preact/signals";

export type Texts = Record<string, string>;

const MOST_STEPS = 200;
/** Changes to one field that come closer together than this are one step. */
const PAUSE_MS = 1500;

export class EditHistory {
  readonly past = signal<Texts[]>([]);
  readonly future = signal<Texts[]>([]);
  #last = { field: "", time: 0 };

  /** `texts` are about to be changed through `field`. */
  note(texts: Texts, field = "") {
    const time = performance.now();
    const isSameStep = field && field === this.#last.field && time - this.#last.time < PAUSE_MS;
    this.#last = { field, time };
    if (!isSameStep) this.past.value = [...this.past.value.slice(1 - MOST_STEPS), texts];
    this.future.value = [];
  }

  /** Gives the texts to go to from those of `now`. */
  step(now: Texts, isBack: boolean) {
    const [from, to] = isBack ? [this.past, this.future] : [this.future, this.past];
    const texts = from.value.at(-1);
    if (texts) [from.value, to.value] = [from.value.slice(0, -1), [...to.value, now]];
    this.#last = { field: "", time: 0 };
    return texts;
  }
}
