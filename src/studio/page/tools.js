// The other questions about a spec: one trial, tuning, weighing, ratings and smart tactics.

import { h, redraw } from "./dom.js";
import { flattened } from "./fields.js";
import { Job } from "./job.js";
import { say } from "./say.js";
import { screenView } from "./screen.js";
import { statusBar } from "./status.js";
import { Tuning } from "./tuning.js";
import { button, labelled, picker, problemNote } from "./widgets.js";

/** @import { View } from "./dom.js" */
/** @typedef {{ label: string, about: string, verb: string, inputs: () => View, task: () => object }} Tool */

const SMART = "smart";

export class Tools {
  /** @type {Map<string, Job>} */
  jobs = new Map();
  /** The value chosen on each axis. @type {Record<string, string>} */
  place = {};
  trial = 1;
  ending = "";
  metric = "";
  /** By id, the lists that the user has ticked or unticked. @type {Map<string, boolean>} */
  searched = new Map();
  tuning = new Tuning();

  /** @param {import("./spec.js").Spec} spec @param {Job} answer */
  constructor(spec, answer) {
    this.spec = spec;
    this.answer = answer;
  }

  /** Those that this spec can be asked. @returns {Map<string, Tool>} */
  #all() {
    const { form } = this.spec;
    if (!form) return new Map();
    const lists = flattened(form.cell).filter(
      (field) => field.options.some(({ value }) => value === SMART) && field.path[0] !== "presets",
    );
    /** @type {[string, Tool | false][]} */
    const all = [
      ["trial", this.#trial(form)],
      [
        "tune",
        {
          label: say("Tune"),
          about: say("Find the values that come nearest a goal."),
          verb: say("tune::Search"),
          inputs: () => [this.tuning.view(form), this.#places(this.tuning.paths(form))],
          task: () => this.tuning.task(form),
        },
      ],
      ["weigh", this.#weigh(form)],
      [
        "rate",
        form.canRate && {
          label: say("tab::Rate"),
          about: say(
            "Give each monster points to add up, and the heroes a budget. The monsters are the spec's own presets, or those named under Ratings in the form.",
          ),
          verb: say("button::Rate"),
          inputs: () => null,
          task: () => ({}),
        },
      ],
      [SMART, lists.length > 0 && this.#smart(lists)],
    ];
    return new Map(all.flatMap(([name, tool]) => (tool ? [[name, tool]] : [])));
  }

  /** @param {Form} form @returns {Tool} */
  #trial({ metrics }) {
    const endings = [
      { value: "", label: say("any") },
      ...metrics.filter((metric) => metric.isChance),
    ];
    const ending = endings.some((option) => option.value === this.ending) ? this.ending : "";
    /** @param {number} trial */
    const go = (trial, wanted = ending) => {
      [this.trial, this.ending] = [Math.min(1e12, Math.max(1, Math.round(trial) || 1)), wanted];
      this.#start("trial");
    };
    const story = this.#job("trial").shown?.blocks.find((block) => block.type === "story");
    const shown = story && !this.#job("trial").isStale ? story.trial : this.trial;
    const number = h("input.number", {
      type: "number",
      min: 1,
      value: String(shown),
      onchange: ({ target }) => go(target.valueAsNumber),
    });
    return {
      label: say("One trial"),
      about: say("One trial, die by die, to check against the rules."),
      verb: "",
      inputs: () => [
        this.#places([], () => go(this.trial)),
        labelled(
          say("Ending"),
          picker(endings, ending, (picked) => go(1, picked)),
        ),
        labelled(say("Trial"), number),
        button(say("Next"), () => go(shown + 1), { id: "next" }),
      ],
      task: () => ({ trial: this.trial, ending: ending || null }),
    };
  }

  /** @param {Form} form @returns {Tool} */
  #weigh({ metrics, objective }) {
    const metric =
      (metrics.find((option) => option.value === this.metric) ?? metrics[objective])?.value ?? "";
    const choose = (/** @type {string} */ picked) => {
      this.metric = picked;
      redraw();
    };
    return {
      label: say("tab::Weigh"),
      about: say("See what a step in each stat, and each ruling, is worth."),
      verb: say("button::Weigh"),
      inputs: () => [labelled(say("Measure"), picker(metrics, metric, choose)), this.#places()],
      task: () => ({ metric: metric || null }),
    };
  }

  /** @param {Field[]} lists @returns {Tool} */
  #smart(lists) {
    const isTicked = (/** @type {Field} */ list) =>
      this.searched.get(list.id) ?? (list.value === SMART || list.path[0] === lists[0]?.path[0]);
    const tick = (/** @type {Field} */ list) => {
      const box = h("input", {
        type: "checkbox",
        checked: isTicked(list),
        onchange: ({ target }) => this.searched.set(list.id, target.checked),
      });
      return h("label.tick", { key: list.id }, box, String(list.path.at(-2)));
    };
    return {
      label: say("Smart tactics"),
      about: say("Search for short lists that the ticked groups could follow at the table."),
      verb: say("smart::Search"),
      inputs: () => [h("div.chips", {}, lists.map(tick)), this.#places()],
      task: () => ({ lists: lists.filter(isTicked).map((list) => list.id) }),
    };
  }

  /** A picker for each axis but the `searched`, since a tool looks at one case. @param {string[]} searched */
  #places(searched = [], then = redraw) {
    return this.answer.axes
      .filter((axis) => !searched.includes(axis.path))
      .map(({ path, label, options }) => {
        const value =
          (options.find((option) => option.value === this.place[path]) ?? options[0])?.value ?? "";
        const choose = (/** @type {string} */ picked) => {
          this.place[path] = picked;
          then();
        };
        return labelled(label, picker(options, value, choose));
      });
  }

  /** @param {string} name */
  #job(name) {
    const job = this.jobs.get(name) ?? new Job();
    this.jobs.set(name, job);
    return job;
  }

  /** @param {string} name */
  #start(name) {
    const tool = this.#all().get(name);
    if (tool)
      this.#job(name).start(
        this.spec.asking({ tool: { tool: { [name]: tool.task() }, place: this.place } }),
      );
  }

  /** @returns {Choice[]} */
  tabs() {
    return [...this.#all()].map(([value, { label }]) => ({ value, label }));
  }

  /** A trial is quick, so it needs no button. @param {string} name of the tab that is on show */
  enter(name) {
    if (name === "trial") this.#start(name);
  }

  /** @param {string} name of the tab that is on show */
  outdate(name) {
    this.jobs.forEach((job) => job.outdate());
    this.enter(name);
  }

  /** @param {string} name @param {import("./screen.js").Apply} apply */
  view(name, apply) {
    const [tool, job] = [this.#all().get(name), this.#job(name)];
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#start(name);
    };
    return (
      tool && [
        h(
          "form.question",
          { onsubmit },
          h("p.aside", {}, tool.about),
          tool.inputs(),
          tool.verb && h("button.primary", { id: "go" }, tool.verb),
        ),
        job.problems.map((problem) => problemNote(problem)),
        statusBar(job),
        screenView(job, apply),
      ]
    );
  }
}
