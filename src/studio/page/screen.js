// The blocks of an answer: charts, tables, verdicts and a trial's story.

import { h } from "./dom.js";
import { exportMenu, reportMenu } from "./exports.js";
import { say } from "./say.js";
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
  /** @param {Block[]} blocks @param {boolean} isOld */
  const part = (blocks, isOld) => {
    const exported = (/** @type {Export} */ file) =>
      !isOld && !isPreview && finished && exportMenu(finished.id, file);
    const current = blocks.filter((block) => block.type !== "claim" || !isPreview);
    return h(
      "div.blocks",
      { "data-stale": isOld },
      current.map((block) => blockView(block, exported, apply)),
    );
  };
  return [
    part(shown.blocks.slice(0, shown.lead), isStale),
    finished && part(finished.blocks.slice(finished.lead), isStale || isPreview),
    finished && !isStale && !isPreview && reportMenu(finished),
  ];
}

/** @param {Block} block @param {(file: Export) => View} exported @param {Apply} apply @returns {View} */
function blockView(block, exported, apply) {
  switch (block.type) {
    case "chart": {
      const picture = h("div.picture", { svg: block.svg, vars: { width: `${block.width}px` } });
      return h(
        "figure",
        {},
        h("div.scroll", {}, picture),
        h("div.under", {}, exported(block.export)),
      );
    }
    case "table":
      return h(
        "section.table",
        {},
        table(block, apply),
        h("div.under", {}, exported(block.export)),
      );
    case "heading":
      return h("h2", {}, block.text);
    case "list":
      return h(
        "section.listed",
        {},
        h("h3", {}, block.title),
        block.groups.map(({ name, items }) =>
          h("p", {}, name && h("strong", {}, `${name} `), items.join(", ")),
        ),
      );
    case "cards":
      return h("div.stat-blocks", {}, block.cards.map(statBlock));
    case "entries":
      return h("section.listed", {}, block.entries.map(runIn));
    case "claim":
      return claim(block);
    case "story":
      return [
        h("h3.opening", {}, block.opening.join("\n")),
        h("div.story", {}, block.lines.map(storyLine)),
      ];
    case "offer": {
      const label = say("Put these lists in the spec");
      return h(
        "p",
        {},
        button(label, () => apply(block.offer), { class: "primary" }),
      );
    }
    default:
      return h(`p.${block.type}`, {}, worded(block.text));
  }
}

/** @param {RunIn} entry */
function runIn({ name, text }) {
  return h("p", {}, name && h("strong", {}, `${name} `), text);
}

/** @param {StatCard} card */
function statBlock({ name, about, stats, entries }) {
  const each = stats.map((stat) => h("div", {}, h("dt", {}, stat.name), h("dd", {}, stat.text)));
  return h(
    "section.listed",
    {},
    h("h3", {}, name),
    about.map((paragraph) => h("p", {}, h("em", {}, paragraph))),
    h("dl", {}, each),
    entries.map(runIn),
  );
}

/** @param {string} line */
function storyLine(line) {
  const depth = (line.length - line.trimStart().length) / 2;
  return h("p", { class: depth === 0 && "outer", vars: { depth: String(depth) } }, line.trim());
}

/** @param {ClaimBlock} block */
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

/** @param {TableBlock} block @param {Apply} apply */
function table({ title, about, across, header, labels, prose, rows, note, offers }, apply) {
  const sort = (/** @type {number} */ at) =>
    (at < labels || at + prose >= header.length) && "words";
  const titles = header.map((heading, at) =>
    h(
      "th",
      { scope: "col", class: sort(at), rowspan: (across && at < labels && 2) || null },
      heading,
    ),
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
          button(say("Apply"), () => apply(offer), { class: "small" }),
        ),
    );
  });
  const grid = h(
    "table",
    {},
    h(
      "thead",
      {},
      head.map((cells) => h("tr", {}, cells)),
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
