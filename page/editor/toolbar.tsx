// The spec's name, with undo, redo and saving, and their keys.

import { useEffect, useState } from "preact/hooks";

import { useSpec } from "../form/editing";
import { freeSpecName, readGallery } from "../home/gallery";
import type { PlacedProblem } from "../messages";
import { projectTitle, ShareDialog } from "../project/share";
import { pinsKey } from "../results/pins";
import { say } from "../say";
import { withoutEnding } from "../session/download";
import { connection } from "../session/carrier";
import { problemsOf } from "../session/host";
import type { OpenSpec } from "../session/spec";
import { recall, remember } from "../store";
import { Dialog, Opener, Problems, SignButton, Type } from "../ui/widgets";

async function saveAs(spec: OpenSpec, name: string) {
  await spec.caughtUp();
  const pins = recall(pinsKey(spec));
  const isSaved = await spec.files.save(name);
  if (isSaved) spec.wasRestored.value = false;
  if (pins) remember(pinsKey(spec), pins);
  void readGallery();
}

export function Toolbar() {
  const spec = useSpec();
  const { files } = spec;
  const [[isNaming, setNaming], [problems, setProblems]] = [
    useState(false),
    useState<PlacedProblem[]>([]),
  ];
  const save = () => {
    if (files.isNew) setNaming(true);
    else saveAs(spec, files.name.value).catch((error: unknown) => setProblems(problemsOf(error)));
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      // A Russian layout has other letters on the same keys.
      const letter = /^[a-z]$/i.test(event.key)
        ? event.key.toLowerCase()
        : event.code.slice(3).toLowerCase();
      const isElsewhere = (event.target as Element).closest(
        "dialog, .question, .table, .grid input",
      );
      if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
      if (letter === "s") save();
      else if (["z", "y"].includes(letter) && !isElsewhere)
        void spec.step(letter === "z" && !event.shiftKey);
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, []);

  const isOffline = connection.value !== "open";
  const isUnsaved = spec.isUnsaved.value || files.isNew;
  return (
    <>
      {IS_STANDALONE && <span class="aside project">{projectTitle(spec.folder)} /</span>}
      <h1>{files.name.value}</h1>
      <span class={isUnsaved ? "saved not" : "saved"} role="status">
        {isUnsaved ? say("not saved") : say("saved")}
        {files.changed.value.some((file) => file !== files.name.value) &&
          `: ${files.changed.value.join(", ")}`}
      </span>
      <span class="gap" />
      <SignButton
        sign="undo"
        label={say("Undo")}
        disabled={files.history.past.value.length + spec.waiting.value.length === 0}
        onClick={() => void spec.step(true)}
      />
      <SignButton
        sign="redo"
        label={say("Redo")}
        disabled={files.history.future.value.length === 0}
        onClick={() => void spec.step(false)}
      />
      <button type="button" class="primary" disabled={isOffline} onClick={save}>
        {say("Save")}
      </button>
      {!files.isNew && (
        <button type="button" disabled={isOffline} onClick={() => setNaming(true)}>
          {say("Save as")}
        </button>
      )}
      <Opener label={say("Share")}>{(close) => <ShareDialog onClose={close} />}</Opener>
      {isNaming && <SaveAsDialog onClose={() => setNaming(false)} />}
      {problems.length > 0 && (
        <Dialog title={say("It was not saved")} onClose={() => setProblems([])}>
          <Problems problems={problems} />
        </Dialog>
      )}
    </>
  );
}

export function SaveAsDialog({ onClose }: { onClose: () => void }) {
  const spec = useSpec();
  const stem = (name: string) => withoutEnding(name.trim());
  const own = spec.files.name.value;
  const folder = own.replace(/[^/]*$/, "");
  const free = spec.files.isNew ? freeSpecName(own) : freeSpecName(own, own);
  const [name, setName] = useState(stem(free).slice(folder.length));
  const [failure, setFailure] = useState<PlacedProblem[] | "taken">([]);
  const save = () => {
    const file = `${folder}${stem(name)}.toml`;
    const end = () =>
      spec.files.name.value === file && !spec.files.isNew ? onClose() : setFailure("taken");
    saveAs(spec, file).then(end, (error: unknown) => setFailure(problemsOf(error)));
  };
  return (
    <Dialog
      title={say("Save as")}
      verb={say("Save")}
      onSubmit={save}
      isBlocked={!stem(name)}
      onClose={onClose}
    >
      <Type label={say("File name")} value={name} onType={setName} required />
      <p class="aside">
        {IS_STANDALONE
          ? say("It goes in the project “{title}”, which is kept in this browser alone.", {
              title: projectTitle(spec.folder),
            })
          : say("It goes in the folder {folder}.", { folder: `${spec.folder}/${folder}` })}
      </p>
      {failure === "taken" ? (
        <p role="alert" class="problem">
          {say("There is a file of that name already. Choose another.")}
        </p>
      ) : (
        <Problems problems={failure} />
      )}
    </Dialog>
  );
}
