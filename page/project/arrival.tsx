// A project that comes from outside: in a zip, a link or a saved page.

import { signal } from "@preact/signals";

import { readGallery } from "../home/gallery";
import type { PlacedProblem, Unpacked } from "../messages";
import { href } from "../route";
import { say } from "../say";
import { ask, problemsOf, request } from "../session/host";
import { savedProject } from "../standalone/parts";
import { copiesOf, isEmpty, isRevisit, projectId, projects, titleOf } from "../standalone/shelf";
import { Notice, Problems } from "../ui/widgets";
import { projectIn } from "./links";

const MOST_NAMED = 5;

const arrival = signal<Unpacked | PlacedProblem[] | null>(null);

/** The news is shown for as long as the page stays there. */
let arrivedAt = "";

/** Nothing else is shown meanwhile. */
export const isArriving = signal(false);

/** `zip` is in Base64. */
export async function receive(zip: string, name = ""): Promise<void> {
  let next = "#";
  isArriving.value = true;
  try {
    // What is cut short may be no Base64 at all, and is then as damaged as an empty zip.
    const bytes =
      /^[\w+/]*([AQgw]==|[AEIMQUYcgkosw048]=)?$/.test(zip) && zip.length % 4 === 0 ? zip : "";
    const unpacked = await ask("unpacked", request({ unpack: { bytes } }, { name }));
    if (unpacked.open) next = href({ source: "own", name: unpacked.open });
    arrival.value = unpacked;
  } catch (error) {
    arrival.value = problemsOf(error);
  }
  await readGallery();
  const linked = projectIn(location.hash);
  if (linked !== undefined && linked !== zip) return receive(linked);
  // A link is replaced, so that going back or reloading doesn't bring its project again.
  if (linked === undefined) location.hash = next;
  else location.replace(next);
  arrivedAt = location.href;
  dispatchEvent(new HashChangeEvent("hashchange"));
  isArriving.value = false;
}

export function watchForArrivals() {
  const follow = () => {
    const zip = projectIn(location.hash);
    if (isArriving.peek()) return;
    if (zip !== undefined) void receive(zip);
    else if (location.href !== arrivedAt) arrival.value = null;
  };
  addEventListener("hashchange", follow);
  follow();
  const saved = IS_STANDALONE && savedProject();
  if (!saved || /^#(project|roll)=/.test(location.hash)) return;
  if (!isRevisit && (!location.hash || projects().every(isEmpty))) void receive(saved);
}

export function ArrivalNotice() {
  const news = arrival.value;
  if (!news) return null;
  const close = (
    <button type="button" class="small" onClick={() => (arrival.value = null)}>
      {say("Close")}
    </button>
  );
  if (Array.isArray(news)) {
    return (
      <div class="notice">
        <Problems problems={news} />
        {close}
      </div>
    );
  }
  const { title, folder, leftOut } = news;
  const where = IS_STANDALONE
    ? say("“{title}” is open as a project of its own, kept in this browser.", {
        title: titleOf(projectId.value),
      })
    : folder
      ? say("“{title}” is now in the new folder {folder}.", { title, folder })
      : say("“{title}” is now in the studio's folder.", { title });
  const names =
    leftOut.slice(0, MOST_NAMED).join(", ") + (leftOut.length > MOST_NAMED ? ", …" : "");
  const rest = names && say("Only specs and spreadsheets were taken, and not: {names}.", { names });
  const copy = IS_STANDALONE && copiesOf(projectId.value).at(-1);
  const earlier =
    copy &&
    say("Your earlier changes to it are in the project “{title}”.", { title: titleOf(copy) });
  return <Notice text={[where, earlier, rest].filter(Boolean).join(" ")}>{close}</Notice>;
}
