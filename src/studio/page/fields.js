// A form's fields: rows for values, cards for tables, and lists whose entries can be reordered.

import { axisControl, control } from "./controls.js";
import { focusSoon, h, redraw } from "./dom.js";
import { say } from "./say.js";
import { button, iconButton, picker, textBox } from "./widgets.js";

/** @import { View } from "./dom.js" */
/** Edits that first copy in the list that a field lies in, if a preset gave it. @typedef {Edit[]} Seed */

/** @param {Field[]} fields @returns {Field[]} */
export function flattened(fields) {
  return fields.flatMap((field) => [field, ...flattened(field.children)]);
}

/** @param {Field} field */
export function isBranch(field) {
  return field.control === "table" || (field.control === "list" && !field.axis);
}

export class Fields {
  /** By id, what the user has opened or closed. @type {Map<string, boolean>} */
  opened = new Map();
  /** Fields stay in view once they have been changed. @type {Set<string>} */
  touched = new Set();
  /** The names that are being typed for new entries. @type {Map<string, string>} */
  names = new Map();
  /** @type {Map<string, View[]>} */
  notes = new Map();

  /** @param {import("./spec.js").Spec} spec */
  constructor(spec) {
    this.spec = spec;
  }

  /** @param {Field} field @returns {boolean} */
  needsEye(field) {
    return (
      field.axis !== null ||
      this.notes.has(field.id) ||
      field.children.some((child) => this.needsEye(child))
    );
  }

  /** @param {string} id @param {boolean} usual @returns {[isOpen: boolean, flip: () => void]} */
  disclosure(id, usual) {
    const isOpen = this.opened.get(id) ?? usual;
    const flip = () => {
      this.opened.set(id, !isOpen);
      redraw();
    };
    return [isOpen, flip];
  }

  /** The main ones, and the rest on request. @param {string} id @param {Field[]} fields @param {Seed} seed @param {number} least how many are always shown @returns {View} */
  some(id, fields, seed = [], least = 0) {
    const isMain = (/** @type {Field} */ field, /** @type {number} */ at) =>
      at < least || field.isMain || this.touched.has(field.id) || this.needsEye(field);
    const [main, rest] = [fields.filter(isMain), fields.filter((field, at) => !isMain(field, at))];
    if (main.length === 0 || rest.length === 0) return fields.map((field) => this.any(field, seed));
    const [isOpen, flip] = this.disclosure(`more ${id}`, false);
    const label = isOpen ? say("Fewer") : say("{count} more", { count: rest.length });
    return [
      (isOpen ? fields : main).map((field) => this.any(field, seed)),
      button(label, flip, { class: "link rest", "aria-expanded": isOpen }),
    ];
  }

  /** @param {Field} field @param {Seed} seed @returns {View} */
  any(field, seed = []) {
    if (field.control === "table") return this.table(field, seed);
    return isBranch(field) ? this.list(field, seed) : this.row(field, seed);
  }

  /** @param {string} id @param {string} title @param {boolean} usual @param {() => View} body @param {View} extras */
  card(id, title, usual, body, extras = null) {
    const [isOpen, flip] = this.disclosure(id, usual);
    const heading = h(
      "h3",
      {},
      button(title, flip, { id: `card ${id}`, class: "disclose", "aria-expanded": isOpen }),
    );
    return h(
      "section.group",
      { key: id, "data-id": id },
      h("header", {}, heading, extras),
      this.notes.get(id),
      isOpen && body(),
    );
  }

  /** @param {Field} field @param {Seed} seed */
  table(field, seed) {
    const { id, label, children, entry, isWritten } = field;
    const isUsed = isWritten || this.needsEye(field) || field.isMain;
    const marked = flattened(children).filter((child) => child.mark?.source === "ruling").length;
    const extras = [
      marked > 0 &&
        !this.disclosure(id, isUsed)[0] &&
        h("span.pill", {}, say("{marked} {marked|ruling|rulings}", { marked })),
      isWritten && field.path.length > 1 && this.remover(field, seed),
    ];
    const body = () => [
      this.some(id, children, seed),
      entry !== null && this.adder(id, (name) => this.#add(field, name, seed)),
    ];
    return this.card(id, label, isUsed, body, extras);
  }

  /** @param {Field} field @param {string} name @param {Seed} seed */
  #add({ path, entry }, name, seed) {
    this.spec.edit([...seed, { op: "keep", path: [...path, name], value: entry }], {
      id: path.join("."),
    });
  }

  /** A box for the name of something new. @param {string} id @param {(name: string) => void} add */
  adder(id, add) {
    const name = this.names.get(id) ?? "";
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const typed = this.names.get(id)?.trim();
      if (typed) add(typed);
      this.names.delete(id);
      /** @type {HTMLFormElement} */ (event.target).reset();
    };
    const placeholder = say("Name for a new one");
    const box = textBox(name, (typed) => this.names.set(id, typed), {
      placeholder,
      "aria-label": placeholder,
      required: true,
    });
    return h("form.adder", { onsubmit }, box, h("button.small", {}, say("Add")));
  }

  /** @param {Field} field @param {Seed} seed */
  remover({ path, label, isNamed }, seed) {
    const op = isNamed && this.spec.variant === null ? "drop" : "remove";
    const name =
      typeof path.at(-1) === "number" ? say("Remove this entry") : say("Remove {label}", { label });
    return iconButton("cross", name, () => this.spec.edit([...seed, { op, path }]), {
      key: "remove",
    });
  }

  /** @param {Field} field @param {Seed} outer */
  list(field, outer) {
    const { id, path, label, children, options, value, entry, about } = field;
    const word = options.find((option) => option.value === value)?.value ?? "";
    /** @type {Seed} */
    const seed =
      field.isWritten || value === null ? outer : [...outer, { op: "keep", path, value }];
    const choose = (/** @type {string} */ picked) =>
      this.spec.edit(
        [
          ...outer,
          picked ? { op: "set", path, value: picked } : { op: "set", path, value: [entry] },
        ],
        { id },
      );
    const ways = [
      {
        value: "",
        label: children.length > 0 && !word ? say("this list") : say("the usual"),
      },
      ...options,
    ];
    const add = () => this.spec.edit([...seed, { op: "push", path, value: entry }], { id });
    return h(
      "div.list",
      { key: id, "data-id": id },
      h(
        "div.row",
        {},
        h("label", { for: `field ${id}`, title: about || null }, label),
        h(
          "div.control",
          {},
          options.length > 0 && picker(ways, word, choose, { id: `field ${id}` }),
        ),
        h("div.acts", {}, this.#axisButton(field)),
      ),
      this.notes.get(id),
      !word && [
        h(
          "ol",
          {},
          children.map((child, at) => this.#entry(child, at, field, seed)),
        ),
        entry !== null && button(say("+ Add an entry"), add, { class: "link rest" }),
      ],
    );
  }

  /** @param {Field} field @param {number} at @param {Field} list @param {Seed} seed */
  #entry(field, at, list, seed) {
    /** @param {"up" | "down"} way @param {number} to @param {string} label */
    const mover = (way, to, label) => {
      const isPossible = to >= 1 && to <= list.children.length;
      const move = () => {
        this.spec.edit([...seed, { op: "move", path: field.path, value: to }], { id: list.id });
        focusSoon(`${way} ${list.id} ${to}`);
      };
      return iconButton(way, label, () => isPossible && move(), {
        id: `${way} ${list.id} ${at + 1}`,
        "aria-disabled": !isPossible,
      });
    };
    const isLast = list.children.length === 1 && list.isWritten;
    const acts = h(
      "div.acts",
      {},
      list.children.length > 1 && [
        mover("up", at, say("Move up")),
        mover("down", at + 2, say("Move down")),
      ],
      this.remover(isLast ? { ...list, isNamed: false } : field, seed),
    );
    const notes = field.children.some((child) => child.id === field.id)
      ? null
      : this.notes.get(field.id);
    const body =
      field.control === "table"
        ? [this.some(field.id, field.children, seed), notes]
        : this.any({ ...field, label: "" }, seed);
    return h("li", { key: field.id }, h("div.entry", {}, body), acts);
  }

  /** @param {Field} field */
  #axisButton({ id, path, label, axis, sweep }) {
    if (!axis && (sweep === null || path.some((step) => typeof step === "number"))) return null;
    const flip = () =>
      axis
        ? this.unsweep(path, axis)
        : this.spec.edit([{ op: "sweep", path, value: sweep }], { id });
    const name = say("Try several values of {label}", { label });
    return iconButton("axis", name, flip, { key: "axis", "aria-pressed": axis !== null });
  }

  /** The key goes back to its own value, or else keeps the axis's first. @param {Path} path @param {AxisValues} axis */
  unsweep(path, { value, text }) {
    const first = Array.isArray(value)
      ? { value: value[0] ?? null }
      : { typed: text.split("..")[0] ?? text };
    const isBudget = typeof value === "object" && !Array.isArray(value);
    /** @type {Edit[]} */
    const kept = isBudget ? [] : [{ op: "keep", path, ...first }];
    this.spec.edit([{ op: "unsweep", path }, ...kept], { variant: null });
  }

  /** @param {Path} path @param {string} id @param {AxisValues} axis @param {Choice[]} names @param {import("./dom.js").Props} props */
  axis(path, id, axis, names, props) {
    return axisControl(
      axis,
      names,
      (edit) =>
        this.spec.edit([{ op: "sweep", path, ...edit }], {
          id,
          gesture: "typed" in edit ? `axis ${id}` : null,
        }),
      props,
    );
  }

  /** @param {Field} field @param {Seed} seed */
  #bound(field, seed) {
    const { spec } = this;
    const { id, path, isNamed } = field;
    const isEntry = isNamed || typeof path.at(-1) === "number";
    /** @param {Json} entered @param {Partial<Edit>} edit @param {boolean} isGesture */
    const change = (entered, edit, isGesture) => {
      this.touched.add(id);
      spec.entered.set(id, entered);
      // An entry that is emptied stays, so that it can be typed anew.
      const emptied = isEntry ? { value: "" } : /** @type {const} */ ({ op: "remove" });
      spec.edit([...seed, { op: "set", path, ...(entered === null ? emptied : edit) }], {
        id,
        gesture: isGesture ? id : null,
      });
    };
    return {
      set: (/** @type {Json} */ value, isGesture = false) => change(value, { value }, isGesture),
      type: (/** @type {string} */ typed) =>
        change(typed.trim() === "" ? null : typed, { typed }, true),
      entered: spec.entered.get(id),
    };
  }

  /** @param {Field} field @param {Seed} seed @returns {View} */
  row(field, seed) {
    const { id, path, label, about, axis, mark, isWritten, isNamed } = field;
    const props = {
      id: `field ${id}`,
      "aria-label": label || id,
      "aria-invalid": this.notes.has(id),
    };
    const [isExplained, explain] = this.disclosure(
      `why ${id}`,
      mark?.source === "ruling" && field.control !== "number",
    );
    const markName = mark?.source === "ruling" ? say("ruling") : say("assumed");
    const reset = () => this.spec.edit([...seed, { op: "remove", path }], { id });
    const canReset = isWritten && !axis && path.every((step) => typeof step === "string");
    const remover = isNamed
      ? this.remover(field, seed)
      : iconButton("undo", say("Reset {label}", { label }), reset, { key: "reset" });
    return h(
      "div.field",
      { key: id, "data-id": id, "data-written": isWritten, "data-swept": axis !== null },
      h(
        "div.row",
        { class: !label && "bare" },
        label &&
          h(
            "div.name",
            {},
            h("label", { for: props.id, title: about || null }, label),
            mark && button(markName, explain, { class: "pill", "aria-expanded": isExplained }),
          ),
        h(
          "div.control",
          {},
          axis
            ? this.axis(path, id, axis, field.control === "choice" ? field.options : [], props)
            : control({ field, props, ...this.#bound(field, seed) }),
        ),
        h("div.acts", {}, canReset && remover, this.#axisButton(field)),
      ),
      mark && isExplained && h("p.why", {}, explanation(mark)),
      this.notes.get(id),
    );
  }
}

/** @param {NonNullable<Field["mark"]>} mark */
function explanation({ source, sentence }) {
  const ruling = say("The book is unclear, so this is a ruling.");
  const assumed = say("The book doesn't give this, so it is assumed.");
  return `${source === "ruling" ? ruling : assumed} ${sentence}`;
}
