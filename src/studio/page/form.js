// A spec as a form: its sections in order, and each error at the field that it is about.

import { chips } from "./controls.js";
import { h } from "./dom.js";
import { Fields, flattened, isBranch } from "./fields.js";
import { say } from "./say.js";
import { iconButton, labelled, picker, problemNote } from "./widgets.js";

/** @import { View } from "./dom.js" */

export class FormPane {
  /** @param {import("./spec.js").Spec} spec */
  constructor(spec) {
    this.spec = spec;
    this.fields = new Fields(spec);
  }

  /** @param {Problem[]} problems @param {(problem: Problem) => View} note for those that have no field */
  view(problems, note) {
    const { form, isFormStale } = this.spec;
    const loose = this.#place(problems, isFormStale ? null : form);
    return [
      form &&
        h("div.form", { inert: isFormStale, "data-stale": isFormStale }, this.#sections(form)),
      loose.length > 0 && h("div.problems", {}, loose.map(note)),
    ];
  }

  /** Gives each problem to the field of its key, and returns the others. @param {Problem[]} problems @param {Form | null} form */
  #place(problems, form) {
    const all = form ? flattened([...form.about, ...form.cell, ...form.run, ...form.report]) : [];
    const ids = new Map(
      all.flatMap((field) => [
        [field.id, field.id],
        [field.path.join("."), field.id],
      ]),
    );
    const notes = (this.fields.notes = new Map());
    return problems.filter((problem) => {
      const id = ids.get(problem.key);
      if (id) notes.set(id, [...(notes.get(id) ?? []), problemNote(problem)]);
      return !id;
    });
  }

  /** @param {Form} form @returns {View} */
  #sections(form) {
    const { fields } = this;
    const [values, branches] = [
      form.cell.filter((field) => field.control !== "table"),
      form.cell.filter((field) => field.control === "table"),
    ];
    const isInUse = (/** @type {Field} */ field) =>
      field.isWritten || field.isMain || field.entry === null || fields.needsEye(field);
    const unused = branches.filter((field) => !isInUse(field));
    const isOpen = (/** @type {Field[]} */ some) =>
      some.some((field) => field.isWritten || fields.needsEye(field));
    /** @param {string} id @param {string} title @param {Field[]} some @param {boolean} usual @param {number} least */
    const card = (id, title, some, usual, least = 0) =>
      some.length > 0 && fields.card(id, title, usual, () => fields.some(id, some, [], least));
    const hasProblem = (/** @type {Field[]} */ some) =>
      flattened(some).some((field) => fields.notes.has(field.id));
    const hasGroups = branches.some((field) => isInUse(field) && field.children.some(isBranch));
    const setup = card(
      "#setup",
      say("Setup"),
      values,
      !hasGroups || isOpen(values),
      hasGroups ? 0 : 3,
    );
    return [
      h("div.about", {}, h("p.kind", {}, form.kind), fields.some("#about", form.about.slice(0, 1))),
      form.variants.length > 0 && this.#variants(form),
      (!hasGroups || isOpen(values)) && setup,
      branches.filter(isInUse).map((field) => fields.any(field)),
      hasGroups && !isOpen(values) && setup,
      this.#sweep(form),
      this.#library(form, unused),
      card(
        "#report",
        say("Claims, tables and charts"),
        [...form.about.slice(1), ...form.report],
        hasProblem(form.report),
        9,
      ),
      card("#run", say("Trials and precision"), form.run, hasProblem(form.run), form.run.length),
    ];
  }

  /** @param {Form} form */
  #variants({ variants }) {
    const { spec } = this;
    const options = [
      { value: "", label: say("all variants") },
      ...variants.map((name) => ({ value: name, label: name })),
    ];
    const choose = (/** @type {string} */ picked) => {
      spec.variant = picked || null;
      void spec.describe();
    };
    const { variant } = spec;
    const remove = () => spec.edit([{ op: "remove", path: ["variants", variant ?? ""] }]);
    return h(
      "div.variants",
      {},
      labelled(say("Changes go to"), picker(options, variant ?? "", choose, { id: "variant" })),
      variant !== null && iconButton("cross", say("Remove this variant"), remove),
    );
  }

  /** @param {Form} form */
  #sweep({ axes, variants }) {
    const { fields, spec } = this;
    const row = (/** @type {Form["axes"][number]} */ { path, id, label, axis }) =>
      h(
        "div.row",
        { key: id },
        h("label", { for: `axis ${id}` }, label),
        h("div.control", {}, fields.axis(path, id, axis, [], { id: `axis ${id}` })),
        h(
          "div.acts",
          {},
          iconButton("cross", say("Stop sweeping {label}", { label }), () =>
            fields.unsweep(path, axis),
          ),
        ),
      );
    const addVariant = (/** @type {string} */ name) => {
      // The first variant needs another to be compared with.
      const names = variants.length > 0 ? [name] : [say("as-it-is"), name];
      spec.edit(names.map((added) => ({ op: "keep", path: ["variants", added], value: {} })));
      spec.variant = name;
    };
    return fields.card(
      "#sweep",
      say("Axes and variants"),
      false,
      () => [
        h("p.aside", {}, say("The button at the end of a row makes its value an axis.")),
        axes.map(row),
        h("p.aside", {}, say("A variant is a named set of changes, shown beside the others.")),
        fields.adder("#sweep", addVariant),
      ],
      axes.length > 0 && h("span.pill.calm", {}, String(axes.length)),
    );
  }

  /** @param {Form} form @param {Field[]} unused */
  #library({ files, includes }, unused) {
    const { fields, spec } = this;
    const names = includes.map((entry) => (typeof entry === "string" ? entry : entry.file));
    const include = (/** @type {string[]} */ chosen) => {
      const kept = includes.filter((_, at) => chosen.includes(names[at] ?? ""));
      const value = [...kept, ...chosen.filter((name) => !names.includes(name))];
      spec.edit([{ op: value.length > 0 ? "set" : "remove", path: ["include"], value }]);
    };
    const label = say("Included files");
    const options = files.map((file) => ({ value: file, label: file }));
    const row = h(
      "div.row",
      {},
      h("span", {}, label),
      h("div.control", {}, chips(options, names, include, { "aria-label": label })),
    );
    const hasFiles = files.length + includes.length > 0;
    return (
      (hasFiles || unused.length > 0) &&
      fields.card("#library", say("Your own definitions"), false, () => [
        hasFiles && row,
        unused.map((field) => fields.any(field)),
      ])
    );
  }
}
