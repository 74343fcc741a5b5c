// The question that tuning asks: which values to vary, and towards what.

import { h, redraw } from "./dom.js";
import { say } from "./say.js";
import { button, iconButton, labelled, picker, textBox } from "./widgets.js";

/** @typedef {Choice & { values: string, isMain: boolean }} Key */

/** Those that can be varied, with their owners' names. @param {Field[]} fields @param {string} owner @returns {Key[]} */
function keys(fields, owner = "") {
  return fields.flatMap((field) => {
    if (field.control === "table") return keys(field.children, field.label);
    if (!["number", "choice", "flag"].includes(field.control) || field.sweep === null) return [];
    const values = [field.axis?.value ?? field.sweep].flat().join(", ");
    const label = owner ? `${field.label} (${owner})` : field.label;
    return [
      {
        value: field.id,
        label,
        values,
        isMain: field.control === "number" && (field.isMain || field.axis !== null),
      },
    ];
  });
}

export class Tuning {
  /** Each key with the values that were typed for it. @type {{ id: string, values?: string }[]} */
  dials = [{ id: "" }];
  metric = "";
  aim = "=";
  /** @type {string | null} */
  amount = null;

  /** What is chosen, or else the usual, so that the question fits whatever the spec has become. @param {Form} form */
  #settled({ cell, metrics, objective }) {
    const all = keys(cell);
    const dials = this.dials.flatMap((dial) => {
      const key =
        all.find((option) => option.value === dial.id) ??
        all.find((option) => option.isMain) ??
        all[0];
      return key ? [{ dial, id: key.value, values: dial.values ?? key.values }] : [];
    });
    const metric = metrics.find((option) => option.value === this.metric) ?? metrics[objective];
    return {
      all,
      dials,
      metric: metric?.value ?? "",
      amount: this.amount ?? (metric?.isChance ? "60%" : "3"),
    };
  }

  get #isExtreme() {
    return ["max", "min"].includes(this.aim);
  }

  /** @param {Form} form */
  paths(form) {
    return this.#settled(form).dials.map((dial) => dial.id);
  }

  /** @param {Form} form */
  task(form) {
    const { dials, metric, amount } = this.#settled(form);
    const goal = this.#isExtreme ? `${this.aim} ${metric}` : `${metric} ${this.aim} ${amount}`;
    return { vary: dials.map(({ id, values }) => `${id}=${values}`), goal };
  }

  /** @param {Partial<Tuning>} changes */
  #change(changes) {
    Object.assign(this, changes);
    redraw();
  }

  /** @param {Form} form */
  view(form) {
    const { all, dials, metric, amount } = this.#settled(form);
    const aims = [
      { value: "=", label: say("near") },
      { value: ">=", label: say("at least") },
      { value: "<=", label: say("at most") },
      { value: "max", label: say("as high as it goes") },
      { value: "min", label: say("as low as it goes") },
    ];
    const rows = dials.map(({ dial, id, values }, at) => {
      const choose = (/** @type {string} */ picked) =>
        this.#change({ dials: this.dials.with(at, { id: picked }) });
      const remove = () => this.#change({ dials: this.dials.toSpliced(at, 1) });
      return h(
        "div.line",
        {},
        labelled(say("Vary"), picker(all, id, choose, { id: `vary-${at}` })),
        labelled(
          say("Among"),
          textBox(values, (typed) => (dial.values = typed), { id: `among-${at}` }),
        ),
        dials.length > 1 && iconButton("cross", say("Don't vary this"), remove),
      );
    });
    const unused = all.find((key) => key.isMain && dials.every(({ id }) => id !== key.value));
    const add = () => this.#change({ dials: [...this.dials, { id: unused?.value ?? "" }] });
    return [
      rows,
      h("div.line", { key: "add" }, button(say("+ Vary another"), add, { class: "link" })),
      h(
        "div.line",
        { key: "goal" },
        labelled(
          say("So that"),
          picker(form.metrics, metric, (picked) => this.#change({ metric: picked, amount: null })),
        ),
        labelled(
          say("Is"),
          picker(aims, this.aim, (picked) => this.#change({ aim: picked })),
        ),
        !this.#isExtreme &&
          labelled(
            say("Value"),
            textBox(amount, (typed) => (this.amount = typed), { id: "amount", class: "number" }),
          ),
      ),
    ];
  }
}
