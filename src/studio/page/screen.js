// The blocks of an answer: charts, tables, verdicts and a trial's story.

import { h } from "./dom.js";
import { exportMenu } from "./exports.js";
import { say } from "./preferences.js";
import { button, worded } from "./widgets.js";

/** @import { View } from "./dom.js" */
/** @typedef {(offer: Offer) => void} Apply */

/**
 * A preview has only its lead. The rest of the last finished screen stays under it, dimmed, so
 * that the page doesn't jump, but without its verdicts.
 * @param {import("./job.js").Job} job @param {Apply} apply @returns {View}
 */
export function screenView({ shown, finished, isStale }, apply) {
  if (!shown) return null;
  const isPreview = shown !== finished;
  /** @param {Shown} screen @param {Block[]} blocks @param {boolean} isOld */
  const part = (screen, blocks, isOld) => {
    const exported = (/** @type {Export} */ own) =>
      !isOld && !isPreview && exportMenu(screen.id, own);
    const current = blocks.filter((own) => own.type !== "claim" || !isPreview);
    return h(
      "div.blocks",
      { "data-stale": isOld },
      current.map((own) => block(own, exported, apply)),
    );
  };
  return [
    part(shown, shown.blocks.slice(0, shown.lead), isStale),
    finished && part(finished, finished.blocks.slice(finished.lead), isStale || isPreview),
  ];
}

/** @param {Block} own @param {(own: Export) => View} exported @param {Apply} apply @returns {View} */
function block(own, exported, apply) {
  switch (own.type) {
    case "chart": {
      const picture = h("div.picture", { svg: own.svg, vars: { width: `${own.width}px` } });
      return h(
        "figure",
        {},
        h("div.scroll", {}, picture),
        h("div.under", {}, exported(own.export)),
      );
    }
    case "table":
      return h("section.table", {}, table(own, apply), h("div.under", {}, exported(own.export)));
    case "claim":
      return claim(own);
    case "story":
      return [
        h("h3.opening", {}, own.opening.join("\n")),
        h("div.story", {}, own.lines.map(storyLine)),
      ];
    case "offer": {
      const label = say("Put these lists in the spec", "Вставить эти списки в файл");
      return h(
        "p",
        {},
        button(label, () => apply(own.offer), { class: "primary" }),
      );
    }
    default:
      return h(`p.${own.type}`, {}, worded(own.text));
  }
}

/** @param {string} line */
function storyLine(line) {
  const depth = (line.length - line.trimStart().length) / 2;
  return h("p", { class: depth === 0 && "outer", vars: { depth: String(depth) } }, line.trim());
}

/** @param {ClaimBlock} own */
function claim({ says, meaning, findings }) {
  const each = findings.map(({ verdict, label, scope, details }) =>
    h(
      "div.finding",
      {},
      h("span.verdict", { class: verdict }, label),
      h("p", {}, scope && h("strong", {}, `${scope}. `), details),
    ),
  );
  return h("section.claim", {}, h("h3", {}, says), h("p.aside", {}, meaning), each);
}

/** @param {TableBlock} own @param {Apply} apply */
function table({ title, about, across, header, labels, prose, rows, note, offers }, apply) {
  const sort = (/** @type {number} */ at) =>
    (at < labels || at + prose >= header.length) && "words";
  const titles = header.map((own, at) =>
    h("th", { scope: "col", class: sort(at), rowspan: (across && at < labels && 2) || null }, own),
  );
  const spanning = h("th.across", { colspan: header.length - labels }, across);
  const head = across
    ? [[titles.slice(0, labels), spanning], titles.slice(labels)]
    : [[titles, offers.length > 0 && h("td")]];
  const body = rows.map((row, number) => {
    const cells = row.map(({ text, band, shade }, at) =>
      at < labels
        ? h("th.words", { scope: "row" }, text)
        : h(
            "td",
            { class: band ? "band" : sort(at), vars: { shade: shade ?? "" } },
            text,
            band && h("small", {}, band),
          ),
    );
    const offer = offers[number];
    return h(
      "tr",
      {},
      cells,
      offer &&
        h(
          "td",
          {},
          button(say("Apply", "Применить"), () => apply(offer), { class: "small" }),
        ),
    );
  });
  const grid = h(
    "table",
    {},
    h(
      "thead",
      {},
      head.map((own) => h("tr", {}, own)),
    ),
    h("tbody", {}, body),
  );
  return [
    title && h("h3", {}, title),
    about && h("p.aside", {}, about),
    h("div.scroll", {}, grid),
    note && h("p.aside", {}, note),
  ];
}
