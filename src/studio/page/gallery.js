// The first screen: a box that answers a formula, and the specs that can be opened.

import { call, problemsOf } from "./api.js";
import { h, redraw, stopTyping } from "./dom.js";
import { Job } from "./job.js";
import { preferences } from "./preferences.js";
import { say } from "./say.js";
import { screenView } from "./screen.js";
import { draftKey } from "./spec.js";
import { statusBar } from "./status.js";
import { recall } from "./store.js";
import { button, preferenceButtons, problemNote, textBox } from "./widgets.js";

const EXAMPLES = ["4d6kh3", "2d20kh + 5 >= 15", "5d10>=8!", "3d6 - d4"];

export class GalleryPage {
  /** @type {Gallery | null} */
  specs = null;
  /** @type {Problem[]} */
  problems = [];
  formula = "";
  odds = new Job();

  async refresh() {
    try {
      this.specs = await call("gallery", { task: { gallery: {} } });
    } catch (error) {
      this.problems = problemsOf(error);
    }
    redraw();
  }

  /** @param {string} formula */
  roll(formula) {
    this.formula = formula;
    if (formula.trim() === "") {
      this.odds.cancel();
      this.odds = new Job();
    } else {
      // A JSON string is a TOML one too.
      const quoted = JSON.stringify(formula.toWellFormed());
      const text = `kind = "roll"\ntitle = ${quoted}\nroll = ${quoted}\n`;
      this.odds.start({ task: { answer: {} }, name: "roll.toml", text });
    }
    redraw();
  }

  view() {
    const respeak = () => {
      void this.refresh();
      this.roll(this.formula);
    };
    const brand = h("h1.brand", {}, h("img", { src: "icon.svg", alt: "" }), "oddsmith");
    return [
      h("header.bar", {}, brand, h("span.gap"), preferenceButtons(respeak)),
      h(
        "main.gallery",
        {},
        h(
          "div.page",
          {},
          this.problems.map((problem) => problemNote(problem)),
          this.#diceBox(),
          this.specs && sections(this.specs),
        ),
      ),
    ];
  }

  #diceBox() {
    const example = (/** @type {string} */ formula) => {
      const use = () => {
        stopTyping();
        this.roll(formula);
      };
      return button(formula, use, { class: "chip" });
    };
    const placeholder = say("Type a roll, such as 4d6kh3");
    return h(
      "section.dice",
      {},
      h("h2", {}, h("label", { for: "formula" }, say("What are the odds?"))),
      textBox(this.formula, (typed) => this.roll(typed), { id: "formula", placeholder }),
      h("div.chips", {}, EXAMPLES.map(example)),
      this.odds.problems.map((problem) => problemNote(problem)),
      this.formula.trim() &&
        h(
          "div.odds",
          {},
          statusBar(this.odds),
          screenView(this.odds, () => {}),
        ),
    );
  }
}

/** @param {Gallery} specs */
function sections(specs) {
  /** @param {Source} source @param {string} title @param {string} about */
  const section = (source, title, about) =>
    h(
      "section.shelf",
      { id: source },
      h("h2", {}, title),
      h("p.aside", {}, about),
      h(
        "div.cards",
        {},
        specs[source].map((spec) => card(spec, source, specs.folder)),
      ),
    );
  const { folder, isWhole } = specs;
  const none = say("None yet in {folder}. Open a starter, and save it.", { folder });
  const some = isWhole ? folder : say("{folder} has too many files to list them all.", { folder });
  return [
    section("own", say("Your specs"), specs.own.length > 0 ? some : none),
    section("starter", say("Start a new one"), say("One for each kind of question.")),
    section(
      "shipped",
      say("Experiments"),
      say("Change them as you like: saving makes your own copy."),
    ),
  ];
}

/** @param {Card} card @param {Source} source @param {string} folder */
function card({ name, title, kind }, source, folder) {
  const isStarter = source === "starter";
  const unsaved = recall(draftKey(folder, source, name)) !== null;
  // A starter's own title is only an example, and is in English.
  const below = isStarter ? (preferences.isRussian ? "" : title) : (kind ?? say("It has errors"));
  return h(
    "a.card",
    { href: `#${source}/${encodeURIComponent(name)}`, key: name },
    h("strong", {}, isStarter ? kind : (title ?? name)),
    h("span.aside", {}, below),
    h("span.file", {}, name, unsaved && h("span.pill", {}, say("unsaved changes"))),
  );
}
