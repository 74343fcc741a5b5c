// One open spec: its changes on their way to the text, its form, and its answer.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import type { Opened, PlacedProblem, Request, RequestKind, SpecEdit, SpecForm } from "../messages";
import { isNarrow, isRussian } from "../preferences";
import { href, type SpecAddress } from "../route";
import {
  allDrafts,
  type Change,
  type Draft,
  type DraftAddress,
  hold,
  newId,
  store,
  type StoredDraft,
} from "./drafts";
import { placeProblems, standing } from "./fields";
import { read, SpecFiles } from "./files";
import { isInTabAlone } from "../standalone/shelf";
import { connection } from "./carrier";
import { ask, problemsOf, Refusal, request, Unanswered } from "./host";
import { Job } from "./job";

const WATCH_MS = 600;
/** The pause in typing after which a text is read. */
const TYPING_MS = 200;

export class OpenSpec {
  readonly answer = new Job();
  readonly form = signal<SpecForm | null>(null);
  /** The text can't be read, so the form is an earlier one. */
  readonly isFormOld = signal(false);
  readonly includes = signal<string[]>([]);
  readonly variant = signal<string | null>(null);
  /** The ids of the definitions whose keys are on show. */
  readonly opened = signal<string[]>([]);
  readonly waiting = signal<Change[]>([]);
  /** Why the last change was not made. */
  readonly refusal = signal<{ field?: string; problems: PlacedProblem[] } | null>(null);
  readonly wasRestored = signal(false);
  /** A draft of this spec that another tab is working on. */
  readonly elsewhere = signal<StoredDraft | null>(null);
  /** The id of the field that is being typed in. No form that would move or replace it is shown. */
  readonly typingIn = signal<string | null>(null);

  /** Those of the includes. */
  readonly #stamps = signal("");
  readonly #formBasis = signal("");
  #isTyping = false;
  #isChanging = false;
  #stored: DraftAddress;
  #endings: (() => void)[] = [];

  /** All that an answer rests on, but for its question. */
  readonly basis = computed(() =>
    JSON.stringify([
      this.files.name.value,
      this.files.texts.value,
      this.#stamps.value,
      isRussian.value,
    ]),
  );
  /** The form shows every change that was made. */
  readonly isSettled = computed(
    () => this.waiting.value.length === 0 && this.#formBasis.value === this.basis.value,
  );
  readonly isUnsaved = computed(
    () => this.files.changed.value.length + this.waiting.value.length > 0,
  );
  readonly problemsByField = computed(() =>
    placeProblems(this.form.value, this.answer.problems.value),
  );

  constructor(
    readonly folder: string,
    readonly files: SpecFiles,
    draft: string,
  ) {
    this.#stored = { source: files.source.value, name: files.name.value, draft };
  }

  /** With the newest of its drafts that no other tab holds. */
  static async open(folder: string, at: SpecAddress) {
    const drafts = allDrafts(folder).filter(({ source, name, draft, isSetAside }) => {
      const isChosen = at.draft === undefined ? !isSetAside : at.draft === draft;
      return source === at.source && name === at.name && isChosen;
    });
    let opened: Opened | null = null;
    try {
      opened = await read(at.name, at.source);
    } catch (error) {
      if (drafts.length === 0 || !(error instanceof Refusal)) throw error;
    }
    const releases = await Promise.all(drafts.map((draft) => hold(folder, draft)));
    const free = releases.findIndex(Boolean);
    releases.forEach((release, other) => other !== free && release?.());

    const draft = drafts[free];
    const spec = new OpenSpec(
      folder,
      new SpecFiles(at.source, at.name, opened),
      draft?.draft ?? newId(),
    );
    const release = releases[free] ?? (await hold(folder, spec.#stored));
    if (release) spec.#endings.push(release);
    spec.wasRestored.value = !!draft && !!opened;
    if (draft) spec.takeOver(draft);
    else spec.elsewhere.value = drafts[0] ?? null;
    spec.#begin();
    return spec;
  }

  takeOver(draft: Draft) {
    batch(() => {
      this.files.restore(draft);
      this.waiting.value = draft.waiting ?? [];
      this.elsewhere.value = null;
    });
  }

  #begin() {
    const watch = setInterval(() => document.hidden || void this.#look(), WATCH_MS);
    this.#endings.push(
      () => clearInterval(watch),
      () => this.answer.stop(),
      effect(() => this.#store()),
      computed(() => this.includes.value.join()).subscribe(() => void this.#look()),
      effect(() => {
        if (this.waiting.value.length > 0 && connection.value === "open")
          untracked(() => void this.#change());
      }),
      this.#follow(
        () => isNarrow.value,
        () => this.run(),
      ),
      this.#follow(
        () => [this.variant.value, this.opened.value, this.typingIn.value === null],
        () => void this.#readForm(),
      ),
    );
  }

  close() {
    this.#endings.splice(0).forEach((end) => end());
  }

  /** Does `work` whenever the spec or anything that `more` reads has changed. */
  #follow(more: () => unknown, work: () => void) {
    return effect(() => {
      if ([this.basis.value, more(), connection.value].at(-1) !== "open") return;
      if (!this.#isTyping) return untracked(work);
      const pause = setTimeout(work, TYPING_MS);
      return () => clearTimeout(pause);
    });
  }

  #store() {
    const now = { ...this.#stored, source: this.files.source.value, name: this.files.name.value };
    const draft = { ...this.files.draft, waiting: this.waiting.value, time: Date.now() };
    if (href(now) !== href(this.#stored)) {
      store(this.folder, this.#stored, null);
      void hold(this.folder, now).then((release) => release && this.#endings.push(release));
    }
    // A save that the browser had no room for must not cost the draft too.
    const isAtRisk = (file: string) => IS_STANDALONE && isInTabAlone(this.folder, file);
    const isNeeded = this.isUnsaved.value || Object.keys(this.files.texts.value).some(isAtRisk);
    store(this.folder, (this.#stored = now), isNeeded ? draft : null);
  }

  /** Keeps a version as a draft of its own, which the start page lists. */
  setAside(version: Draft) {
    const draft = { ...version, time: Date.now(), isSetAside: true };
    store(this.folder, { ...this.#stored, draft: newId() }, draft);
  }

  request(task: RequestKind, more: Partial<Request> = {}) {
    const { name, texts } = this.files;
    return request(task, {
      name: name.peek(),
      texts: texts.peek(),
      variant: this.variant.peek(),
      ...more,
    });
  }

  run() {
    this.answer.start(
      this.request({ study: { study: { answer: {} }, file: null } }),
      this.basis.peek(),
    );
  }

  #formsAsked = 0;

  async #readForm() {
    // One at a time, and then only the latest.
    if (this.#formsAsked++ > 0) return;
    const basis = this.basis.peek();
    try {
      const { form, files } = await ask(
        "form",
        this.request({ form: { opened: this.opened.peek() } }),
      );
      const typed = this.typingIn.peek();
      const [now, next] = [this.form.value, form].map((it) => standing(it, typed));
      batch(() => {
        if (form && (now === next || !now)) this.form.value = form;
        if (form?.variants.every(({ value }) => value !== this.variant.value))
          this.variant.value = null;
        if (form || files.length > 0) this.includes.value = files;
        [this.isFormOld.value, this.#formBasis.value] = [!form, basis];
      });
    } catch (error) {
      // The text must stay within reach, to be mended.
      if (problemsOf(error).length > 0) this.isFormOld.value = true;
    }
    const isBehind = this.#formsAsked > 1;
    this.#formsAsked = 0;
    if (isBehind) await this.#readForm();
  }

  /** For files that were changed elsewhere. */
  async #look() {
    const names = [...new Set([...Object.keys(this.files.texts.value), ...this.includes.value])];
    try {
      const { stamps } = await ask("stamps", request({ stamps: { names } }));
      const read = Object.entries(stamps).filter(([file]) => !(file in this.files.texts.value));
      // A first stamp counts as a change, since the answer may have read the file before it.
      this.#stamps.value = read.join();
      for (const [file, stamp = null] of Object.entries(stamps))
        await this.files.notice(file, stamp);
    } catch (error) {
      problemsOf(error);
    }
  }

  type(file: string, text: string) {
    this.#isTyping = true;
    this.files.change({ [file]: text }, `text of ${file}`);
    this.#isTyping = false;
  }

  edit(edits: SpecEdit[], more: Pick<Change, "file" | "field" | "variant"> = {}) {
    this.change({ edits, ...more });
  }

  /** One that has yet to be sent gives way to the next from the same field. */
  change(change: Change) {
    const waiting = [...this.waiting.value];
    const isSent = waiting.length === 1 && this.#isChanging;
    if (change.field && waiting.at(-1)?.field === change.field && !isSent) waiting.pop();
    this.waiting.value = [...waiting, { variant: this.variant.value, ...change }];
  }

  async #change() {
    const [change] = this.waiting.value;
    if (this.#isChanging || !change) return;
    this.#isChanging = true;
    const before = this.files.texts.value;
    let finish: () => void;
    try {
      const { texts, opened } = await this.#edited(change);
      finish = () => {
        this.refusal.value = null;
        Object.entries(opened).forEach(([file, was]) => this.files.know(file, was));
        this.files.change(texts, change.field);
      };
    } catch (error) {
      this.#isChanging = false;
      if (error instanceof Unanswered) return;
      finish = () => (this.refusal.value = { field: change.field, problems: problemsOf(error) });
    }
    this.#isChanging = false;
    // The text was typed in meanwhile, so the change is made again, to that.
    if (this.files.texts.value !== before) return void this.#change();
    batch(() => {
      finish();
      this.waiting.value = this.waiting.value.filter((other) => other !== change);
    });
  }

  async #edited(change: Change) {
    const asked = (task: RequestKind) => this.request(task, { variant: change.variant ?? null });
    if ("rename" in change)
      return ask("edited", asked({ rename: { path: change.rename, to: change.to } }));
    const { edits } =
      "edits" in change
        ? change
        : await ask("table", asked({ readTable: { source: { text: change.table }, columns: [] } }));
    return ask("edited", asked({ edit: { file: change.file ?? null, edits } }));
  }

  /** Once each change that is on its way has been made, or can't be for now. */
  async caughtUp() {
    await new Promise<void>((resolve) => {
      const end = effect(() => {
        if (this.waiting.value.length > 0 && connection.value === "open") return;
        queueMicrotask(() => end());
        resolve();
      });
    });
  }

  async step(isBack: boolean) {
    await this.caughtUp();
    batch(() => {
      this.refusal.value = null;
      if (isBack && this.waiting.value.length > 0) {
        this.waiting.value = this.waiting.value.slice(0, -1);
        this.files.jumps.value++;
      } else this.files.step(isBack);
    });
  }
}
