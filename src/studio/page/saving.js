// Saving, and the bar that asks for a name or tells of a clash.

import { problemsOf } from "./api.js";
import { focusSoon, h, redraw } from "./dom.js";
import { say } from "./say.js";
import { button, labelled, problemNote, textBox } from "./widgets.js";

export class Saving {
  /** Why a name is asked for. @type {"new" | "taken" | "clash" | null} */
  asking = null;
  name = "";
  /** @type {Problem[]} */
  problems = [];

  /** @param {import("./spec.js").Spec} spec */
  constructor(spec) {
    this.spec = spec;
  }

  save() {
    return this.spec.source === "own" ? this.#saveAs(this.spec.name, "clash") : this.askName("new");
  }

  /** @param {Saving["asking"]} why */
  askName(why) {
    const { name, source } = this.spec;
    if (why !== "taken") this.name = source === "own" ? name.replace(/\.toml$/i, "-2.toml") : name;
    this.asking = why;
    focusSoon("file-name");
  }

  /** @param {string} name @param {Saving["asking"]} ifRefused */
  async #saveAs(name, ifRefused) {
    this.problems = [];
    try {
      if (!(await this.spec.save(name))) return this.askName(ifRefused);
      history.replaceState(null, "", `#own/${encodeURIComponent(name)}`);
      document.title = `${name} · oddsmith`;
      if (this.asking) this.#close();
    } catch (error) {
      this.problems = problemsOf(error);
    }
    redraw();
  }

  #close() {
    [this.asking, this.problems] = [null, []];
    focusSoon("save");
  }

  async #takeTheirs() {
    this.#close();
    await this.spec.reopen(true).catch((error) => (this.problems = problemsOf(error)));
    redraw();
  }

  view() {
    const problems = this.problems.map((problem) => problemNote(problem));
    if (this.asking) return h("div.notice", {}, this.#question(this.asking), problems);
    if (problems.length > 0)
      return h(
        "div.notice",
        {},
        problems,
        button(say("Close"), () => this.#close()),
      );
    const restored = say("Your unsaved changes are back.");
    const discard = button(say("Discard them"), () => this.#takeTheirs(), {
      class: "small",
    });
    return this.spec.wasRestored && h("div.notice", {}, h("p", {}, restored), discard);
  }

  /** @param {"new" | "taken" | "clash"} why */
  #question(why) {
    const reasons = {
      new: "",
      taken: say("There is a file of that name already. Choose another."),
      clash: say(
        "The file was changed elsewhere, so it was not overwritten. Save yours under a new name, or load the other.",
      ),
    };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      void this.#saveAs(this.name.trim().replace(/(\.toml)?$/i, ".toml"), "taken");
    };
    return h(
      "form",
      { onsubmit, onkeydown: ({ key }) => (key === "Escape" ? this.#close() : undefined) },
      reasons[why] && h("p", { role: "alert" }, reasons[why]),
      labelled(
        say("File name"),
        textBox(this.name, (typed) => (this.name = typed), { id: "file-name", required: true }),
      ),
      h("button.primary", {}, say("Save as this")),
      why === "clash" && button(say("Load the other"), () => this.#takeTheirs()),
      button(say("dialog::Cancel"), () => this.#close()),
    );
  }
}
