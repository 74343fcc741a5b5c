// The screen of one spec: its form or its text on one side, and its answers on the other.

import { focusSoon, h, redraw } from "./dom.js";
import { FormPane } from "./form.js";
import { Job } from "./job.js";
import { say } from "./say.js";
import { Saving } from "./saving.js";
import { screenView } from "./screen.js";
import { goToLine, sourceView } from "./source.js";
import { statusBar } from "./status.js";
import { Tools } from "./tools.js";
import { button, iconButton, preferenceButtons, problemNote, tabs } from "./widgets.js";

export class EditorPage {
  left = "form";
  right = "answer";
  answer = new Job();
  /** The resolved spec of the answer that later ones are set against. @type {string | null} */
  pinned = null;

  /** @param {import("./spec.js").Spec} spec */
  constructor(spec) {
    this.spec = spec;
    this.form = new FormPane(spec);
    this.tools = new Tools(spec, this.answer);
    this.saving = new Saving(spec);
    spec.onchange = () => {
      this.ask();
      this.tools.outdate(this.right);
    };
    this.ask();
    void spec.describe().then(() => {
      // A text that is not TOML has no form.
      if (spec.isFormStale) this.left = "text";
      redraw();
    });
  }

  ask() {
    this.answer.start(this.spec.asking({ answer: { pinned: this.pinned } }));
  }

  close() {
    this.spec.onchange = () => {};
    this.answer.cancel();
    this.tools.outdate("answer");
  }

  /** The user is back from another program, where the file or an included one may have changed. */
  async catchUp() {
    // Saving reports a file that has gone.
    if (this.spec.source === "own") await this.spec.reopen(false).catch(() => {});
    const { includes = [], files = [] } = this.spec.form ?? {};
    const isOwn = includes.some((entry) => typeof entry !== "string" || !files.includes(entry));
    if (isOwn && !this.answer.isRunning) this.ask();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // A Russian layout gives other letters, so there the key's place counts.
    const letter = /^[a-z]$/i.test(event.key)
      ? event.key.toLowerCase()
      : event.code.replace("Key", "").toLowerCase();
    const isOutsideSpec =
      event.target instanceof HTMLElement && event.target.closest(".notice, .question, .adder");
    if (letter === "s") void this.saving.save();
    else if ((letter === "z" || letter === "y") && !isOutsideSpec)
      this.spec.travel(letter === "y" || event.shiftKey ? "future" : "past");
    else return;
    event.preventDefault();
  }

  /** @param {Offer} offer */
  #apply({ edits, variant = null }) {
    this.spec.variant = variant;
    this.spec.edit(edits, { variant });
    this.right = "answer";
    focusSoon("tab-answer");
  }

  view() {
    return [
      this.#bar(),
      this.saving.view(),
      h("main.editor", {}, this.#leftPane(), this.#rightPane()),
    ];
  }

  #bar() {
    const { spec } = this;
    const respeak = () => {
      spec.onchange();
      void spec.describe();
    };
    const isSaved = spec.source === "own" && !spec.isChanged;
    const state = isSaved ? say("saved") : say("not saved");
    const home = say("All specs");
    return h(
      "header.bar",
      {},
      h(
        "a.home",
        { href: "#", "aria-label": home },
        h("img", { src: "icon.svg", alt: "" }),
        h("span", {}, home),
      ),
      h("h1.name", {}, spec.name),
      h("span.pill", { id: "saved", class: isSaved && "calm" }, state),
      h("span.gap"),
      iconButton("undo", say("Undo"), () => spec.travel("past"), {
        id: "undo",
        "aria-disabled": spec.past.length === 0,
      }),
      iconButton("redo", say("Redo"), () => spec.travel("future"), {
        id: "redo",
        "aria-disabled": spec.future.length === 0,
      }),
      button(say("Save"), () => this.saving.save(), { id: "save", class: "primary" }),
      preferenceButtons(respeak),
    );
  }

  #leftPane() {
    const { spec, left } = this;
    const all = [
      { value: "form", label: say("Form") },
      { value: "text", label: "TOML" },
    ];
    const choose = (/** @type {string} */ tab) => {
      this.left = tab;
      redraw();
    };
    const problems = [...spec.refusals, ...this.answer.problems];
    const note = (/** @type {Problem} */ problem) => this.#problem(problem);
    return h(
      "section.pane.left",
      {},
      tabs(say("The spec"), all, left, choose),
      h(
        "div.body",
        { key: left, role: "tabpanel", "aria-labelledby": `tab-${left}` },
        left === "form" ? this.form.view(problems, note) : sourceView(spec, problems, note),
      ),
    );
  }

  /** With the way to its line. @param {Problem} problem */
  #problem(problem) {
    const { file, line } = problem;
    // A spreadsheet's name has its cell in it.
    if (line === null) return problemNote(problem, file === null ? null : ` (${file})`);
    const go = () => {
      this.left = "text";
      goToLine(line);
    };
    const where =
      file === this.spec.name
        ? button(say("line {line}", { line }), go, { class: "link" })
        : say("({file}, line {line})", { file: file ?? "", line });
    return problemNote(problem, [" ", where]);
  }

  #rightPane() {
    const all = [{ value: "answer", label: say("Answer") }, ...this.tools.tabs()];
    const right = all.some((tab) => tab.value === this.right) ? this.right : "answer";
    const choose = (/** @type {string} */ tab) => {
      this.right = tab;
      this.tools.enter(tab);
      redraw();
    };
    const apply = (/** @type {Offer} */ offer) => this.#apply(offer);
    const answer = () => [
      statusBar(this.answer, this.#answerButtons()),
      // Its field may be out of view.
      !this.answer.shown &&
        this.answer.problems.slice(0, 1).map((problem) => this.#problem(problem)),
      screenView(this.answer, apply),
    ];
    return h(
      "section.pane.right",
      {},
      tabs(say("Its answers"), all, right, choose),
      h(
        "div.body",
        { key: right, role: "tabpanel", tabindex: 0, "aria-labelledby": `tab-${right}` },
        right === "answer" ? answer() : this.tools.view(right, apply),
      ),
    );
  }

  #answerButtons() {
    const { shown, isStale, wasCancelled } = this.answer;
    const resolved = !isStale && shown?.stage === "finished" ? shown.resolved : null;
    const pin = (/** @type {string | null} */ answer) => {
      this.pinned = answer;
      this.ask();
    };
    const title = say("Later answers will be shown as differences from this one");
    return [
      wasCancelled && button(say("Run"), () => this.ask(), { class: "small", key: "run" }),
      this.pinned && button(say("Unpin"), () => pin(null), { id: "unpin", class: "small" }),
      button(say("Pin this answer"), () => resolved && pin(resolved), {
        id: "pin",
        class: "small",
        title,
        "aria-disabled": !resolved || resolved === this.pinned,
      }),
    ];
  }
}
