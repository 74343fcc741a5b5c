// An open spec as a link, a page or a zip, with its unsaved changes.

import { useState } from "preact/hooks";

import { useSpec } from "../form/editing";
import { freeSpecName, gallery } from "../home/gallery";
import { useDeed } from "../results/downloads";
import { say } from "../say";
import { bytesOf, copy, saveFile, stemOf } from "../session/download";
import { allDrafts } from "../session/drafts";
import { ask, request } from "../session/host";
import type { OpenSpec } from "../session/spec";
import { pageWith } from "../standalone/parts";
import { titleOf } from "../standalone/shelf";
import { Choose, Dialog, Labelled, Problems, useAsked } from "../ui/widgets";
import { LONGEST_LINK, projectLink, SAFE_LINK } from "./links";

/** Of a folder on disk, only the last name goes to others. */
export function projectTitle(folder: string) {
  return IS_STANDALONE ? titleOf(folder) : folder.replace(/^.*[/\\]/, "");
}

export function saveZip(title: string, zip: string) {
  saveFile(`${title}.zip`, bytesOf(zip));
}

async function packed(spec: OpenSpec, title: string, isWhole: boolean) {
  await spec.caughtUp();
  const own = spec.files.name.value;
  // An example must not take the place of the project's file of the same name.
  const name = spec.files.isNew && isWhole ? freeSpecName(own) : own;
  const { [own]: text = "", ...others } = spec.files.texts.value;
  return ask(
    "packed",
    request({ pack: { title, isWhole } }, { name, texts: { ...others, [name]: text } }),
  );
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const [spec, [said, attempt]] = [useSpec(), useDeed()];
  const hasOthers = !!gallery.value?.own.length;
  const [isWhole, setWhole] = useState(hasOthers && spec.files.source.value === "own");
  const title = isWhole ? projectTitle(spec.folder) : stemOf(spec.files.name.value);
  const { value, problems, isCurrent } = useAsked(String(isWhole), () =>
    packed(spec, title, isWhole),
  );
  const zip = isCurrent ? value?.bytes : undefined;
  const saver = (label: string, save: (zip: string) => void) => (
    <button
      type="button"
      disabled={!zip}
      onClick={() => attempt(() => zip && save(zip), say("Downloaded."))}
    >
      {label}
    </button>
  );
  const buttons = (
    <>
      {IS_STANDALONE &&
        saver(say("Save as a page"), (zip) => saveFile(`${title}.html`, pageWith(zip)))}
      {saver(say("Save as a zip"), (zip) => saveZip(title, zip))}
      <span role="status" class="aside">
        {said}
      </span>
    </>
  );
  return (
    <Dialog title={say("Share")} buttons={buttons} onClose={onClose}>
      {hasOthers && (
        <Choose
          label={say("What to share")}
          options={[
            { value: "whole", label: say("the whole project") },
            { value: "spec", label: say("this spec, with what it includes") },
          ]}
          value={isWhole ? "whole" : "spec"}
          onPick={(choice) => setWhole(choice === "whole")}
        />
      )}
      <Problems problems={problems} />
      {value && <p class="aside">{say("It holds: {names}.", { names: value.files.join(", ") })}</p>}
      {isWhole && allDrafts(spec.folder).some(({ name }) => name !== spec.files.name.value) && (
        <p class="aside">{say("The unsaved work in other specs is left out.")}</p>
      )}
      {IS_STANDALONE && zip && <Link link={projectLink(zip)} />}
      <p class="aside">
        {IS_STANDALONE
          ? say(
              "A page is the whole studio with the project inside, and opens with nothing to install. A zip also runs on the command line.",
            )
          : say(
              "A zip opens in any copy of oddsmith. For a link or a page, open it in oddsmith.html.",
            )}
      </p>
    </Dialog>
  );
}

export function Link({ link }: { link: string }) {
  const [said, attempt] = useDeed();
  if (link.length > LONGEST_LINK)
    return <p class="warning">{say("It is too large for a link. Send a page or a zip.")}</p>;
  return (
    <>
      <div class="line shared">
        <Labelled label={say("The link holds it all, so nothing is sent anywhere")}>
          <input
            type="text"
            readOnly
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </Labelled>
        <button
          type="button"
          class="primary"
          onClick={() => attempt(() => copy({ "text/plain": link }), say("Copied."))}
        >
          {say("Copy the link")}
        </button>
        <span role="status" class="aside">
          {said}
        </span>
      </div>
      {location.protocol === "file:" && (
        <p class="aside">
          {say(
            "This page is a file on your computer, and the link names its place. Others paste the link into their own copy, under “Open a link”.",
          )}
        </p>
      )}
      {link.length > SAFE_LINK && (
        <p class="aside">
          {say("It has {count} {count|letter|letters}, and some messengers cut a link so long.", {
            count: link.length,
          })}
        </p>
      )}
    </>
  );
}
