// Downloading and copying a chart or a table.

import { h, redraw } from "./dom.js";
import { say } from "./preferences.js";
import { button } from "./widgets.js";

/** @type {Record<string, string | undefined>} */
const NAMES = { xlsx: "Excel", md: "Markdown", bbcode: "BBCode" };

/** The menu that is open, and what came of its last use. */
const menu = { address: "", outcome: "" };

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** @param {string} address */
async function download(address) {
  const response = await fetched(address);
  const name = response.headers.get("content-disposition")?.split("''")[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
  return say("Downloaded.", "Файл скачан.");
}

/** @param {string} address @param {string} format */
async function copy(address, format) {
  const type = format === "png" ? "image/png" : "text/plain";
  // Safari lets a page write only during the click, so the item is given a promise.
  const content = fetched(address).then(
    async (own) => new Blob([await own.arrayBuffer()], { type }),
  );
  await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
  return say("Copied.", "Скопировано.");
}

/** @param {Promise<string>} work */
async function tell(work) {
  const failed = () =>
    say(
      "That didn't work. Run it again and retry.",
      "Не получилось. Повторите расчёт и попробуйте снова.",
    );
  menu.outcome = await work.catch(failed);
  redraw();
}

/** @param {number} screen @param {Export} own */
export function exportMenu(screen, { place, formats }) {
  const address = `export/${screen}/${place}`;
  const isOpen = menu.address === address;
  const flip = () => {
    Object.assign(menu, { address: isOpen ? "" : address, outcome: "" });
    redraw();
  };
  /** @param {string} verb @param {string[]} some @param {typeof copy} act */
  const line = (verb, some, act) => {
    const one = (/** @type {string} */ format) => {
      const name = NAMES[format] ?? format.toUpperCase();
      return button(name, () => tell(act(`${address}/${format}`, format)), {
        "aria-label": `${verb} ${name}`,
      });
    };
    return h("div.formats", {}, h("span", {}, verb), some.map(one));
  };
  const copied = formats.filter((format) => format !== "xlsx");
  return h(
    "div.export",
    {},
    button(say("Download or copy", "Скачать или копировать"), flip, {
      class: "link",
      "aria-expanded": isOpen,
    }),
    isOpen && [
      line(say("Download", "Скачать"), formats, download),
      line(say("Copy", "Копировать"), copied, copy),
      h("p.aside", { role: "status" }, menu.outcome),
    ],
  );
}
