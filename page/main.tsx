// The studio's page. `npm run build` makes src/studio/bundle of it.

import "./styles/base.css";
import "./styles/home.css";
import "./styles/editor.css";
import "./styles/form.css";
import "./styles/code.css";
import "./styles/screen.css";

import { effect, untracked } from "@preact/signals";
import { render } from "preact";

import { Editor } from "./editor/editor";
import { gallery, readGallery } from "./home/gallery";
import { Home } from "./home/home";
import { isRussian } from "./preferences";
import { route } from "./route";
import { russian } from "./say";
import { ask, connection, problemsOf, request } from "./session/host";
import { Header } from "./ui/header";

function Studio() {
  const [known, at] = [gallery.value, route.value];
  if (!known) return <Header />;
  return at ? <Editor key={at} folder={known.folder} at={at} /> : <Home gallery={known} />;
}

// Both languages are at hand from the start, since the studio may stop.
ask("catalogue", request({ catalogue: {} })).then(
  (catalogue) => (russian.value = catalogue.russian),
  problemsOf,
);
effect(() => {
  if ([isRussian.value, connection.value].at(-1) === "open") untracked(() => void readGallery());
});
render(<Studio />, document.body);
