// The start page's ways in and out of a project: files, a link, and its zip.

import { useMemo, useRef, useState } from "preact/hooks";

import { readGallery } from "../home/gallery";
import type { Gallery, PlacedProblem } from "../messages";
import { say } from "../say";
import { unplaced } from "../session/carrier";
import { base64Of, LARGEST_FILE } from "../session/download";
import { allDrafts } from "../session/drafts";
import { ask, problemsOf, request } from "../session/host";
import { savedProject } from "../standalone/parts";
import { replaceFile } from "../standalone/projects";
import { snapshotOf } from "../standalone/shelf";
import { revision } from "../store";
import { Dialog, Opener, Problems, Type } from "../ui/widgets";
import { receive } from "./arrival";
import { projectIn, rollsIn } from "./links";
import { projectTitle, saveZip } from "./share";

const ENDINGS = ".toml,.csv,.tsv,.xlsx,.xlsm,.ods,.zip,.html";

export function Transfer({ gallery: { folder, own, sheets } }: { gallery: Gallery }) {
  const [input, [problems, setProblems]] = [
    useRef<HTMLInputElement>(null),
    useState<PlacedProblem[]>([]),
  ];
  /** Files that would replace the project's own, each with its bytes. */
  const [newer, setNewer] = useState<[string, string][]>([]);
  const hasDrafts = useMemo(() => allDrafts(folder).length > 0, [folder, revision.value]);
  const fail = (more: PlacedProblem[]) => setProblems((earlier) => [...earlier, ...more]);

  const take = async (file: File) => {
    const { name } = file;
    if (file.size > LARGEST_FILE) return fail([unplaced(say("`{name}` is too large", { name }))]);
    if (/\.html?$/i.test(name)) {
      const zip = savedProject(new DOMParser().parseFromString(await file.text(), "text/html"));
      if (zip) return receive(zip);
      return fail([
        unplaced(say("`{name}` is not a page that was saved with a project", { name })),
      ]);
    }
    const bytes = await base64Of(file);
    if (/\.zip$/i.test(name)) return receive(bytes, name);
    const isNewer = IS_STANDALONE && ![undefined, bytes].includes(snapshotOf(folder).files[name]);
    if (isNewer) setNewer((earlier) => [...earlier, [name, bytes]]);
    else await ask("saved", request({ import: { bytes } }, { name }));
  };
  const open = async (files: File[]) => {
    setProblems([]);
    // A project comes last, since it takes the page elsewhere.
    const isProject = ({ name }: File) => Number(/\.(zip|html?)$/i.test(name));
    for (const file of files.sort((one, other) => isProject(one) - isProject(other)))
      await take(file).catch((error: unknown) => fail(problemsOf(error)));
    await readGallery();
  };
  const save = () => {
    const title = projectTitle(folder);
    setProblems([]);
    ask("packed", request({ pack: { title, isWhole: true } })).then(
      ({ bytes }) => saveZip(title, bytes),
      (error: unknown) => fail(problemsOf(error)),
    );
  };
  const replace = () => {
    newer.forEach(([name, bytes]) => replaceFile(name, bytes));
    setNewer([]);
  };
  return (
    <>
      <div class="line">
        <button type="button" onClick={() => input.current?.click()}>
          {say("Open files")}
        </button>
        <Opener label={say("Open a link")}>{(close) => <LinkDialog onClose={close} />}</Opener>
        <button type="button" disabled={own.length + sheets.length === 0} onClick={save}>
          {say("Save as a zip")}
        </button>
        {hasDrafts && <span class="aside">{say("A zip leaves out unsaved work.")}</span>}
        <input
          ref={input}
          type="file"
          accept={ENDINGS}
          multiple
          hidden
          onChange={({ currentTarget }) => {
            void open([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </div>
      <Problems problems={problems} />
      {IS_STANDALONE && newer.length > 0 && (
        <Dialog
          title={say("Replace {names}?", { names: newer.map(([name]) => name).join(", ") })}
          verb={say("Replace")}
          onSubmit={replace}
          onClose={() => setNewer([])}
        >
          <p>{say("The project has other files under these names. This can't be undone.")}</p>
        </Dialog>
      )}
    </>
  );
}

function LinkDialog({ onClose }: { onClose: () => void }) {
  const [link, setLink] = useState("");
  const [zip, hasRolls] = [projectIn(link), rollsIn(link).rolls.length > 0];
  const open = () => {
    if (zip === undefined) location.hash = link.trim().replace(/^.*?#/, "");
    else void receive(zip);
    onClose();
  };
  const isBlocked = zip === undefined && !hasRolls;
  return (
    <Dialog
      title={say("Open a link")}
      verb={say("verb::Open")}
      isBlocked={isBlocked}
      onSubmit={open}
      onClose={onClose}
    >
      <Type
        label={say("Paste a link from any copy of oddsmith")}
        value={link}
        onType={setLink}
        required
      />
      {isBlocked && link.trim() && (
        <p class="aside">{say("That link holds no project and no roll.")}</p>
      )}
    </Dialog>
  );
}
