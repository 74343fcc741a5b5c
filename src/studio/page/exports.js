// Downloading and copying a chart or a table, and downloading a whole report.

import { h, redraw } from "./dom.js";
import { say } from "./say.js";
import { button } from "./widgets.js";

/** @type {Record<string, string | undefined>} */
const NAMES = { xlsx: "Excel", md: "Markdown", bbcode: "BBCode" };

/** The menu that is open, and what came of its last use. */
const menu = { id: "", outcome: "" };

/** @param {Download} wanted */
async function fetched(wanted) {
  const response = await fetch("download", { method: "POST", body: JSON.stringify(wanted) });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** @param {Download} wanted */
async function download(wanted) {
  const response = await fetched(wanted);
  const name = response.headers.get("content-disposition")?.split("''")[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
  return say("Downloaded.");
}

/** @param {Download & { format: string }} wanted */
async function copy(wanted) {
  const type = wanted.format === "png" ? "image/png" : "text/plain";
  // Safari lets a page write only during the click, so the item is given a promise.
  const content = fetched(wanted).then(
    async (response) => new Blob([await response.arrayBuffer()], { type }),
  );
  await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
  return say("Copied.");
}

/** @param {Promise<string>} work */
async function tell(work) {
  const failed = () => say("That didn't work. Run it again and retry.");
  menu.outcome = await work.catch(failed);
  redraw();
}

/** @param {string} id @param {string} label @param {import("./dom.js").View} lines */
function disclosed(id, label, lines) {
  const isOpen = menu.id === id;
  const flip = () => {
    Object.assign(menu, { id: isOpen ? "" : id, outcome: "" });
    redraw();
  };
  return h(
    "div.export",
    {},
    button(label, flip, { class: "link", "aria-expanded": isOpen }),
    isOpen && [lines, h("p.aside", { role: "status" }, menu.outcome)],
  );
}

/** @param {number} screen @param {Export} exported */
export function exportMenu(screen, { place, formats }) {
  /** @param {string} title @param {string[]} some @param {typeof copy} act @param {(name: string) => string} label */
  const line = (title, some, act, label) => {
    const one = (/** @type {string} */ format) => {
      const name = NAMES[format] ?? format.toUpperCase();
      return button(name, () => tell(act({ screen, place, format })), {
        "aria-label": label(name),
      });
    };
    return h("div.formats", {}, h("span", {}, title), some.map(one));
  };
  const copied = formats.filter((format) => format !== "xlsx");
  return disclosed(`${screen} ${place}`, say("Download or copy"), [
    line(say("Download"), formats, download, (format) => say("Download {format}", { format })),
    line(say("Copy"), copied, copy, (format) => say("Copy {format}", { format })),
  ]);
}

/** Its page comes first. Charts and tables have their files under them. @param {Finished} finished */
export function reportMenu({ id, files }) {
  const one = (/** @type {string} */ name) =>
    button(name, () => tell(download({ screen: id, name })));
  const [pages, others] = [/\.html$/, /^[^/]*\.(?!html|png|svg)\w+$/];
  const whole = [pages, others].flatMap((sort) => files.filter((name) => sort.test(name)));
  return (
    whole.length > 0 &&
    disclosed(String(id), say("Download the whole report"), h("div.formats", {}, whole.map(one)))
  );
}
