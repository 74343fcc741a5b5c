// The studio's page. `npm run build` makes src/studio/bundle of it.

import "./styles/base.css";
import "./styles/home.css";
import "./styles/editor.css";
import "./styles/form.css";
import "./styles/code.css";
import "./styles/screen.css";

import { computed, effect, untracked } from "@preact/signals";
import { render } from "preact";

import { Editor } from "./editor/editor";
import { gallery, readGallery } from "./home/gallery";
import { Home } from "./home/home";
import { isRussian } from "./preferences";
import { isArriving, watchForArrivals } from "./project/arrival";
import { route } from "./route";
import { russian } from "./say";
import { connection } from "./session/carrier";
import { ask, problemsOf, request } from "./session/host";
import { projectId } from "./standalone/shelf";
import { Header } from "./ui/header";

function Studio() {
  const [known, at] = [gallery.value, route.value];
  const isOfAnother = IS_STANDALONE && at && known?.folder !== projectId.value;
  if (!known || isArriving.value || isOfAnother) return <Header />;
  return at ? <Editor key={at} folder={known.folder} at={at} /> : <Home gallery={known} />;
}

// A local studio may stop, so its page has both languages at hand from the start.
const wantsRussian = computed(() => isRussian.value || !IS_STANDALONE);
wantsRussian.subscribe((isWanted) => {
  if (!isWanted) return;
  ask("catalogue", request({ catalogue: {} })).then(
    (catalogue) => (russian.value = catalogue.russian),
    problemsOf,
  );
});
watchForArrivals();
effect(() => {
  const isOpen =
    [isRussian.value, IS_STANDALONE && projectId.value, connection.value].at(-1) === "open";
  if (isOpen && !isArriving.peek()) untracked(() => void readGallery());
});
render(<Studio />, document.body);
