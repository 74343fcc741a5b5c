// The spec as text, with its errors at their lines.

import { focusSoon, h } from "./dom.js";

/** @param {number} line from 1 */
export function goToLine(line) {
  focusSoon("source");
  setTimeout(() => {
    const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("source"));
    const start = box.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    box.setSelectionRange(start, start);
    document.querySelector(`.lines > :nth-child(${line})`)?.scrollIntoView({ block: "center" });
  });
}

/**
 * A copy of the lines lies under the box and wraps as it does. It gives the box its height, and
 * carries the numbers and the marks.
 * @param {import("./spec.js").Spec} spec @param {Problem[]} problems
 * @param {(problem: Problem) => import("./dom.js").View} note
 */
export function sourceView(spec, problems, note) {
  const wrong = new Set(
    problems.filter((problem) => problem.file === spec.name).map((problem) => problem.line),
  );
  const lines = spec.text
    .split("\n")
    .map((line, at) => h("div", { "data-wrong": wrong.has(at + 1) }, line));
  const box = h("textarea", {
    id: "source",
    "aria-label": "TOML",
    "aria-invalid": wrong.size > 0,
    spellcheck: "false",
    autocapitalize: "off",
    value: spec.text,
    oninput: ({ target }) => spec.write(target.value, "source"),
  });
  return [
    h("div.source", {}, h("div.lines", { "aria-hidden": true }, lines), box),
    problems.length > 0 && h("div.problems", {}, problems.map(note)),
  ];
}
