// The control for one value: a slider, a picker, chips or a box, or the values of its axis.

import { h } from "./dom.js";
import { say } from "./say.js";
import { button, picker, textBox } from "./widgets.js";

/** @import { Props, View } from "./dom.js" */

/**
 * A field, with the ways to change it.
 * @typedef {object} Bound
 * @property {Field} field
 * @property {Json | undefined} entered what the user gave, if the form has yet to catch up
 * @property {Props} props for the control that its label names
 * @property {(value: Json, isGesture?: boolean) => void} set null takes the key away
 * @property {(text: string) => void} type
 */

/** Past this, as for trials and seeds, a slider is no help. */
const WIDEST = 1e7;
/** More names than this are added from a list, and are not all laid out. */
const FEW_NAMES = 8;

/** A slider's ends only ever move apart, so it holds still under the pointer. @type {Map<string, [number, number]>} */
const ends = new Map();

/** @param {Field} field @param {number} value @returns {[number, number]} */
function sliderEnds({ id, range }, value) {
  const [least, most, isWhole] = range ?? [0, 0, true];
  const reach = isWhole
    ? 5 * Math.ceil(Math.max(10, 2 * Math.abs(value)) / 5)
    : Math.max(1, 2 * Math.abs(value));
  let held = ends.get(`${id} ${range}`);
  if (!held || value < held[0] || value > held[1]) {
    held = [Math.max(least, value < 0 ? -reach : -5), Math.min(most, reach)];
    ends.set(`${id} ${range}`, held);
  }
  return held;
}

/** @param {Bound} bound @returns {View} */
function number({ field, entered, props, set, type }) {
  const text = entered === undefined ? field.text : String(entered ?? "");
  const box = textBox(text, type, { ...props, class: "number", placeholder: "—" });
  if (!field.range || field.range[1] > WIDEST || (field.value === null && !field.range[2]))
    return box;
  const value = Number.parseFloat(text) || 0;
  const [min, max] = sliderEnds(field, value);
  const slider = h("input", {
    type: "range",
    "aria-label": field.label,
    min,
    max,
    step: field.range[2] ? 1 : 0.01,
    value: String(Math.min(max, Math.max(min, value))),
    // A range such as 3..5 is drawn in each trial, and has no one place.
    "data-loose": text === "" || Number.isNaN(Number(text)),
    oninput: ({ target }) => set(target.valueAsNumber, true),
  });
  return [slider, box];
}

/** @param {Bound} bound */
function choice({ field, entered, props, set }) {
  const value = String((entered === undefined ? field.value : entered) ?? "");
  const isListed = field.options.some((option) => option.value === value);
  const blank =
    field.isNamed || typeof field.path.at(-1) === "number" || !field.isWritten ? [] : [""];
  const extra = [...new Set([...(isListed ? [] : [value]), ...blank])];
  const options = [...extra.map((name) => ({ value: name, label: name || "—" })), ...field.options];
  return picker(options, value, (picked) => set(picked || null), props);
}

/** @param {Choice[]} options @param {string[]} chosen @param {(chosen: string[]) => void} set @param {Props} props */
export function chips(options, chosen, set, props) {
  const label = (/** @type {string} */ name) =>
    options.find((option) => option.value === name)?.label ?? name;
  const chip = (/** @type {string} */ name) => {
    const isOn = chosen.includes(name);
    const flip = () => set(isOn ? chosen.filter((other) => other !== name) : [...chosen, name]);
    return button(label(name), flip, { key: name, class: "chip", "aria-pressed": isOn });
  };
  if (options.length <= FEW_NAMES) {
    const names = new Set([...options.map((option) => option.value), ...chosen]);
    return h("div.chips", { ...props, role: "group" }, names.size > 0 ? [...names].map(chip) : "—");
  }
  const others = [
    { value: "", label: say("add…") },
    ...options.filter((option) => !chosen.includes(option.value)),
  ];
  return h(
    "div.chips",
    {},
    chosen.map(chip),
    picker(others, "", (added) => set([...chosen, added]), { ...props, class: "more" }),
  );
}

/** @param {Bound} bound @returns {View} */
export function control(bound) {
  const { field, entered, props, set, type } = bound;
  const value = entered === undefined ? field.value : entered;
  const text = entered === undefined ? field.text : String(entered ?? "");
  switch (field.control) {
    case "number":
      return [number(bound), words(bound)];
    case "flag":
      return h("input", {
        ...props,
        type: "checkbox",
        checked: value === true,
        onchange: ({ target }) => set(target.checked),
      });
    case "choice":
      return choice(bound);
    case "choices":
      return chips(field.options, [value ?? []].flat().map(String), set, props);
    case "text":
      return [
        textArea(text, (typed) => set(typed === "" ? null : plain(typed), true), {
          ...props,
          placeholder: field.path.length === 1 ? field.label : null,
        }),
        words(bound),
      ];
    default:
      return textBox(text, type, props);
  }
}

/** The words that a key takes in place of its usual value. @param {Bound} bound */
function words({ field, set }) {
  const chosen = field.options
    .filter((option) => option.value === field.value)
    .map((option) => option.value);
  return (
    field.options.length > 0 &&
    chips(field.options, chosen, (picked) => set(picked.at(-1) ?? null), {
      "aria-label": field.label,
    })
  );
}

/** A whole number needs no quotes, even where a formula may stand. @param {string} text */
function plain(text) {
  return /^(0|-?[1-9]\d{0,8})$/.test(text) ? Number(text) : text;
}

/** It grows with its text, since titles and formulas can be long. @param {string} value @param {(value: string) => void} type @param {Props} props */
function textArea(value, type, props) {
  return h("textarea", {
    ...props,
    rows: 1,
    spellcheck: "false",
    value,
    oninput: ({ target }) => type(target.value),
  });
}

/**
 * @param {AxisValues} axis @param {Choice[]} names those that its key takes, if it takes one
 * @param {(edit: { value: Json } | { typed: string }) => void} sweep @param {Props} props
 */
export function axisControl({ value, text }, names, sweep, props) {
  if (
    names.length > 0 &&
    Array.isArray(value) &&
    value.every((entry) => typeof entry === "string")
  ) {
    return chips(names, value, (picked) => picked.length > 0 && sweep({ value: picked }), props);
  }
  const type = (/** @type {string} */ typed) =>
    sweep({ typed: typed.includes(",") && !/^\s*[[{]/.test(typed) ? `[${typed}]` : typed });
  const title = say("A range such as 1..6, or a list such as 2, 4, 8");
  return textBox(text, type, { ...props, class: "values", title });
}
