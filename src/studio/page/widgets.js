// Small parts that several screens use.

import { h, redraw } from "./dom.js";
import { preferences, toggle } from "./preferences.js";
import { say } from "./say.js";

/** @import { Props, View } from "./dom.js" */

/** @param {string} label @param {() => unknown} onclick @param {Props} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick: () => void onclick(), ...props }, label);
}

/** One that shows only a sign. @param {string} sign @param {string} label @param {() => unknown} onclick @param {Props} props */
export function iconButton(sign, label, onclick, props = {}) {
  const usual = {
    type: "button",
    title: label,
    "aria-label": label,
    onclick: () => void onclick(),
  };
  return h("button.icon", { ...usual, ...props }, h(`span.sign.${sign}`, { "aria-hidden": true }));
}

/** @param {Choice[]} options @param {string} value @param {(value: string) => unknown} choose @param {Props} props */
export function picker(options, value, choose, props = {}) {
  const option = (/** @type {Choice} */ choice) =>
    h("option", { key: choice.value, value: choice.value }, choice.label);
  return h(
    "select",
    { value, onchange: ({ target }) => choose(target.value), ...props },
    options.map(option),
  );
}

/** @param {string} value @param {(value: string) => unknown} type @param {Props} props */
export function textBox(value, type, props = {}) {
  const usual = { type: "text", autocomplete: "off", spellcheck: "false", value };
  return h("input", { ...usual, oninput: ({ target }) => type(target.value), ...props });
}

/** @param {string} label @param {View} control */
export function labelled(label, control) {
  return h("label.labelled", { key: label }, h("span", {}, label), control);
}

/** The arrow keys move between tabs. @param {string} name @param {Choice[]} all @param {string} chosen @param {(value: string) => void} choose */
export function tabs(name, all, chosen, choose) {
  /** @param {Choice} choice @param {number} at */
  const tab = (choice, at) =>
    button(choice.label, () => choose(choice.value), {
      id: `tab-${choice.value}`,
      role: "tab",
      "aria-selected": choice.value === chosen,
      tabindex: choice.value === chosen ? 0 : -1,
      onkeydown: ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = step && all.at((at + step) % all.length);
        if (!next) return;
        choose(next.value);
        document.getElementById(`tab-${next.value}`)?.focus();
      },
    });
  return h("div.tabs", { role: "tablist", "aria-label": name }, all.map(tab));
}

/** A message with its `keys` set as code. @param {string} text */
export function worded(text) {
  return text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/** @param {Problem} problem @param {View} place */
export function problemNote({ cause, hints }, place = null) {
  const hint = (/** @type {string} */ text) => h("p.hint", {}, worded(text));
  return h("div.problem", { role: "alert" }, h("p", {}, worded(cause), place), hints.map(hint));
}

/** @param {() => void} respeak asks again for all that the server has worded */
export function preferenceButtons(respeak) {
  const speak = () => {
    toggle("isRussian");
    respeak();
    redraw();
  };
  const shade = () => {
    toggle("isDark");
    redraw();
  };
  const theme = preferences.isDark ? say("Light theme") : say("Dark theme");
  return [
    button(say("other language::RU"), speak, {
      id: "language",
      class: "quiet",
      "aria-label": say("other language::Switch to Russian"),
    }),
    iconButton("theme", theme, shade, { id: "theme" }),
  ];
}
