// What the user must know of their work: that it is back, in another tab, or in a clash.

import { useState } from "preact/hooks";

import { useSpec } from "../form/editing";
import type { Opened } from "../messages";
import { say } from "../say";
import { saveFile, stemOf } from "../session/download";
import { connection } from "../session/carrier";
import { problemsOf } from "../session/host";
import { isFull } from "../store";
import { Difference } from "../ui/difference";
import { Dialog, Notice, Opener, Problems } from "../ui/widgets";
import { SaveAsDialog } from "./toolbar";

export function Notices() {
  const [spec, [isNaming, setNaming]] = [useSpec(), useState(false)];
  const { files } = spec;
  const [elsewhere, refusal, name] = [spec.elsewhere.value, spec.refusal.value, files.name.value];
  const button = (label: string, deed: () => unknown) => (
    <button type="button" class="small" onClick={deed}>
      {label}
    </button>
  );
  const discard = () => {
    [spec.wasRestored.value, spec.waiting.value] = [false, []];
    files.discard().catch(problemsOf);
  };
  const download = () =>
    files.changed.value.forEach((file) =>
      saveFile(`${stemOf(file)}.toml`, files.texts.value[file] ?? ""),
    );
  const isAtRisk = isFull.value || connection.value === "lost";
  const count = spec.waiting.value.length;
  return (
    <>
      {isAtRisk && spec.isUnsaved.value && (
        <Notice
          text={
            count > 0 && !isFull.value
              ? say(
                  "{count} {count|change|changes} to the form will be made when the studio is back.",
                  { count },
                )
              : say("You can also keep a copy of your work.")
          }
        >
          {files.changed.value.length > 0 && button(say("Download the text"), download)}
        </Notice>
      )}
      {spec.wasRestored.value && spec.isUnsaved.value && (
        <Notice text={say("Your unsaved changes are back.")}>
          {button(say("Keep them"), () => (spec.wasRestored.value = false))}
          {button(say("Discard them"), discard)}
        </Notice>
      )}
      {elsewhere && (
        <Notice text={say("Another tab has unsaved changes to this file. They are safe there.")}>
          {button(say("Copy them here"), () => spec.takeOver(elsewhere))}
          {button(say("Close"), () => (spec.elsewhere.value = null))}
        </Notice>
      )}
      {files.isNew && files.source.value === "own" && (
        <Notice text={say("The project has no {name}. Save to keep this.", { name })} />
      )}
      {Object.entries(files.clashes.value).map(([file, theirs]) => (
        <Notice
          key={file}
          text={say(
            "{file} was changed elsewhere, and you have changed it too. Neither version is lost.",
            { file },
          )}
        >
          <Opener label={say("See what differs")} class="small">
            {(close) => (
              <Clash
                file={file}
                theirs={theirs}
                onClose={close}
                onSaveAs={file === name ? () => setNaming(true) : undefined}
              />
            )}
          </Opener>
        </Notice>
      ))}
      {refusal && !refusal.field && (
        <div class="notice">
          <Problems problems={refusal.problems} />
          {button(say("Close"), () => (spec.refusal.value = null))}
        </div>
      )}
      {isNaming && <SaveAsDialog onClose={() => setNaming(false)} />}
    </>
  );
}

function Clash({
  file,
  theirs,
  onClose,
  onSaveAs,
}: {
  file: string;
  theirs: Opened;
  onClose: () => void;
  onSaveAs?: () => void;
}) {
  const spec = useSpec();
  const takeTheirs = () => {
    spec.setAside(spec.files.draft);
    spec.files.takeTheirs(file, theirs);
  };
  const keepMine = () => {
    const isOwn = file === spec.files.name.value;
    // With a stamp that no file has, it opens as a clash too.
    const other = { text: theirs.text, stamp: "" };
    spec.setAside(isOwn ? other : { ...spec.files.draft, includes: { [file]: other } });
    spec.files.keepMine(file, theirs);
  };
  const saveAs = () => {
    onClose();
    onSaveAs?.();
  };
  const buttons = (
    <>
      <button type="button" onClick={takeTheirs}>
        {say("Take the other")}
      </button>
      {onSaveAs && (
        <button type="button" onClick={saveAs}>
          {say("Save mine under a new name")}
        </button>
      )}
    </>
  );
  return (
    <Dialog
      title={say("What differs")}
      verb={say("Keep mine")}
      onSubmit={keepMine}
      buttons={buttons}
      onClose={onClose}
    >
      <p>
        {say(
          "Lines with − are the other version's, and lines with + are yours. The version that you don't take is kept under Unsaved work, on the start page.",
        )}
      </p>
      <Difference old={theirs.text} now={spec.files.texts.value[file] ?? ""} />
    </Dialog>
  );
}
