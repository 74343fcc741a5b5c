// Shows the gallery or a spec, as the address says.

import { call, narrow, problemsOf } from "./api.js";
import { mount, redraw } from "./dom.js";
import { EditorPage } from "./editor.js";
import { GalleryPage } from "./gallery.js";
import { learn } from "./say.js";
import { Spec } from "./spec.js";

const gallery = new GalleryPage();
/** @type {EditorPage | null} */
let editor = null;

async function route() {
  const { hash } = location;
  const [, source, name] = /^#(own|starter|shipped)\/(.+)$/.exec(hash) ?? [];
  editor?.close();
  gallery.problems = [];
  if (!name || !gallery.specs) await gallery.refresh();
  let opened = null;
  try {
    if (name && gallery.specs) {
      const origin = /** @type {Source} */ (source);
      const file = await call("opened", {
        task: { open: { source: origin } },
        name: decodeURIComponent(name),
      });
      opened = new Spec(gallery.specs.folder, origin, decodeURIComponent(name), file);
    }
  } catch (error) {
    gallery.problems = problemsOf(error);
  }
  if (hash !== location.hash) return;
  editor = opened && new EditorPage(opened);
  document.title = opened ? `${opened.name} · oddsmith` : "oddsmith";
  redraw();
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => editor?.press(event));
addEventListener("focus", () => editor?.catchUp());
addEventListener(
  "beforeunload",
  (event) => editor?.spec.isKept === false && event.preventDefault(),
);
narrow.addEventListener("change", () => editor?.ask());
// Without it the page speaks English, and the next request says what is wrong.
const catalogue = call("catalogue", { task: { catalogue: {} } }).then(learn, () => {});
await Promise.all([catalogue, route()]);
mount(() => (editor ?? gallery).view());
