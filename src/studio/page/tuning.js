// The question that tuning asks: which values to vary, and towards what.

import { h, redraw } from "./dom.js";
import { say } from "./preferences.js";
import { button, iconButton, labelled, picker, textBox } from "./widgets.js";

/** @typedef {Choice & { values: string, isMain: boolean }} Key */

/** Those that can be varied, with their owners' names. @param {Field[]} fields @param {string} owner @returns {Key[]} */
function keys(fields, owner = "") {
  return fields.flatMap((own) => {
    if (own.control === "table") return keys(own.children, own.label);
    if (!["number", "choice", "flag"].includes(own.control) || own.sweep === null) return [];
    const values = [own.axis?.value ?? own.sweep].flat().join(", ");
    const label = owner ? `${own.label} (${owner})` : own.label;
    return [
      {
        value: own.id,
        label,
        values,
        isMain: own.control === "number" && (own.isMain || own.axis !== null),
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
        all.find((own) => own.value === dial.id) ?? all.find((own) => own.isMain) ?? all[0];
      return key ? [{ dial, id: key.value, values: dial.values ?? key.values }] : [];
    });
    const metric = metrics.find((own) => own.value === this.metric) ?? metrics[objective];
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
    return this.#settled(form).dials.map((own) => own.id);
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
      { value: "=", label: say("near", "около") },
      { value: ">=", label: say("at least", "не меньше") },
      { value: "<=", label: say("at most", "не больше") },
      { value: "max", label: say("as high as it goes", "как можно больше") },
      { value: "min", label: say("as low as it goes", "как можно меньше") },
    ];
    const rows = dials.map(({ dial, id, values }, at) => {
      const choose = (/** @type {string} */ own) =>
        this.#change({ dials: this.dials.with(at, { id: own }) });
      const remove = () => this.#change({ dials: this.dials.toSpliced(at, 1) });
      return h(
        "div.line",
        {},
        labelled(say("Vary", "Менять"), picker(all, id, choose, { id: `vary-${at}` })),
        labelled(
          say("Among", "В пределах"),
          textBox(values, (own) => (dial.values = own), { id: `among-${at}` }),
        ),
        dials.length > 1 && iconButton("cross", say("Don't vary this", "Не менять это"), remove),
      );
    });
    const unused = all.find((own) => own.isMain && dials.every(({ id }) => id !== own.value));
    const add = () => this.#change({ dials: [...this.dials, { id: unused?.value ?? "" }] });
    return [
      rows,
      h(
        "div.line",
        { key: "add" },
        button(say("+ Vary another", "+ Менять ещё"), add, { class: "link" }),
      ),
      h(
        "div.line",
        { key: "goal" },
        labelled(
          say("So that", "Чтобы"),
          picker(form.metrics, metric, (own) => this.#change({ metric: own, amount: null })),
        ),
        labelled(
          say("Is", "Было"),
          picker(aims, this.aim, (own) => this.#change({ aim: own })),
        ),
        !this.#isExtreme &&
          labelled(
            say("Value", "Значение"),
            textBox(amount, (own) => (this.amount = own), { id: "amount", class: "number" }),
          ),
      ),
    ];
  }
}
