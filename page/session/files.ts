// A spec's files as they are being edited, and as they are on disk.

import { batch, computed, signal } from "@preact/signals";

import type { Opened, Origin } from "../messages";
import type { Draft } from "./drafts";
import { EditHistory, type Texts } from "./history";
import { ask, request } from "./host";

/** What a file's work started from. The text is null if that is no longer known. */
interface Base {
  text: string | null;
  stamp: string | null;
}

export class SpecFiles {
  readonly source = signal<Origin>("own");
  readonly name = signal("");
  readonly texts = signal<Texts>({});
  readonly history = new EditHistory();
  readonly #bases = signal<Record<string, Base>>({});
  /** What is on disk, for each file that was changed both here and elsewhere. */
  readonly clashes = signal<Record<string, Opened>>({});
  /** It rises when the texts change other than through a field. */
  readonly jumps = signal(0);

  readonly changed = computed(() => {
    const all = Object.entries(this.texts.value);
    return all
      .filter(([file, text]) => text !== this.#bases.value[file]?.text)
      .map(([file]) => file);
  });

  constructor(source: Origin, name: string, opened: Opened | null) {
    [this.source.value, this.name.value] = [source, name];
    if (opened) this.know(name, opened);
  }

  get text() {
    return this.texts.value[this.name.value] ?? "";
  }

  /** It has no file of its own yet. */
  get isNew() {
    return this.source.value !== "own" || this.stamp(this.name.value) === null;
  }

  stamp(file: string) {
    return this.#bases.value[file]?.stamp ?? null;
  }

  /** Takes `opened` as what the file says, here and on disk. */
  know(file: string, opened: Opened) {
    batch(() => {
      this.#rebase(file, opened);
      this.texts.value = { ...this.texts.value, [file]: opened.text };
    });
  }

  #rebase(file: string, base: Base) {
    this.#bases.value = { ...this.#bases.value, [file]: base };
    const others = Object.entries(this.clashes.value).filter(([other]) => other !== file);
    this.clashes.value = Object.fromEntries(others);
  }

  async open(file: string) {
    const opened = await read(file);
    if (!(file in this.texts.value)) this.know(file, opened);
  }

  change(texts: Texts, field?: string) {
    if (Object.entries(texts).every(([file, text]) => this.texts.value[file] === text)) return;
    this.history.note(this.texts.value, field);
    this.texts.value = { ...this.texts.value, ...texts };
  }

  step(isBack: boolean) {
    const texts = this.history.step(this.texts.value, isBack);
    if (!texts) return;
    // A file that was first opened after that step was then as it is on disk.
    const all = Object.entries(this.texts.value).map(([file, now]) => [
      file,
      texts[file] ?? this.#bases.value[file]?.text ?? now,
    ]);
    this.#jump(() => (this.texts.value = Object.fromEntries(all) as Texts));
  }

  #jump(change: () => void) {
    batch(() => {
      change();
      this.jumps.value++;
    });
  }

  get draft(): Draft {
    const one = (file: string) => ({ text: this.texts.value[file] ?? "", stamp: this.stamp(file) });
    const others = this.changed.value.filter((file) => file !== this.name.value);
    const includes = Object.fromEntries(others.map((file) => [file, one(file)]));
    return { ...one(this.name.value), includes };
  }

  restore({ text, stamp, includes }: Draft) {
    const all = Object.entries({ ...includes, [this.name.value]: { text, stamp } });
    this.#jump(() => {
      for (const [file, { stamp }] of all) {
        if (!this.#bases.value[file] || stamp !== this.stamp(file))
          this.#rebase(file, { text: null, stamp });
      }
      this.change(Object.fromEntries(all.map(([file, { text }]) => [file, text])));
    });
  }

  /** Follows a file that was changed or removed elsewhere, unless that would lose work. */
  async notice(file: string, stamp: string | null) {
    const base = this.#bases.value[file];
    const isKnown = [base?.stamp, this.clashes.value[file]?.stamp].includes(stamp);
    if (!base || base.stamp === null || isKnown) return;
    if (stamp === null) return this.#rebase(file, { text: null, stamp });
    const theirs = await read(file);
    if (this.#bases.value[file] !== base) return;
    const isSame = theirs.text === this.texts.value[file];
    if (this.changed.value.includes(file) && !isSame) {
      this.clashes.value = { ...this.clashes.value, [file]: theirs };
    } else this.takeTheirs(file, theirs);
  }

  takeTheirs(file: string, theirs: Opened) {
    this.#jump(() => {
      this.change({ [file]: theirs.text });
      this.#rebase(file, theirs);
    });
  }

  /** The next save replaces `theirs`. */
  keepMine(file: string, theirs: Opened) {
    this.#rebase(file, theirs);
  }

  async discard() {
    for (const file of this.changed.value) {
      const source = file === this.name.value ? this.source.value : "own";
      this.takeTheirs(file, await read(file, source));
    }
  }

  /** Saves the spec as `name`, and each changed include. Says whether none was in the way. */
  async save(name: string) {
    const [own, texts] = [this.name.value, this.texts.value];
    const write = async (file: string, text: string, stamp: string | null) => {
      const asked = request({ save: { stamp } }, { name: file, texts: { [file]: text } });
      return (await ask("saved", asked)).stamp;
    };
    const stamp = await write(name, texts[own] ?? "", name === own ? this.stamp(own) : null);
    if (stamp === null) {
      if (name === own && !this.isNew) await this.notice(own, "unknown");
      return false;
    }
    batch(() => {
      const renamed = ({ [own]: text = "", ...others }: Texts) => ({ ...others, [name]: text });
      this.texts.value = renamed(this.texts.value);
      [this.history.past, this.history.future].forEach(
        (all) => (all.value = all.value.map(renamed)),
      );
      [this.source.value, this.name.value] = ["own", name];
      this.#rebase(name, { text: texts[own] ?? "", stamp });
    });
    for (const file of this.changed.value.filter((file) => file !== name)) {
      const text = this.texts.value[file] ?? "";
      const stamp = await write(file, text, this.stamp(file));
      if (stamp === null) await this.notice(file, "unknown");
      else this.#rebase(file, { text, stamp });
    }
    return Object.keys(this.clashes.value).length === 0;
  }
}

export function read(name: string, source: Origin = "own"): Promise<Opened> {
  return ask("opened", request({ open: { source } }, { name }));
}
