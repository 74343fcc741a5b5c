// Takes in a table of monsters: pasted, from a file of the user's, or from one in the folder.

import { useState } from "preact/hooks";

import { useSpec } from "../form/editing";
import { gallery, readGallery } from "../home/gallery";
import type { LabelledValue, PlacedProblem, TableSource } from "../messages";
import { say } from "../say";
import { base64Of, LARGEST_FILE } from "../session/download";
import { ask, problemsOf, request } from "../session/host";
import { Choose, Dialog, Labelled, Problems, useAsked } from "../ui/widgets";

export function ImportDialog({
  keys,
  text,
  onClose,
}: {
  keys: LabelledValue[];
  text: string;
  onClose: () => void;
}) {
  const spec = useSpec();
  const [source, setSource] = useState<TableSource>({ text });
  const [meanings, setMeanings] = useState<Record<string, string>>({});
  const [failure, setFailure] = useState<PlacedProblem[] | "large">([]);
  const columns = Object.entries(meanings).filter(([, key]) => key);
  const isEmpty = "text" in source && !source.text.trim();
  const read = useAsked(JSON.stringify([source, columns]), async () =>
    isEmpty ? null : ask("table", spec.request({ readTable: { source, columns } })),
  );
  const use = (source: TableSource) => {
    setSource(source);
    setMeanings({});
    setFailure([]);
  };
  const upload = async (file?: File) => {
    if (!file) return;
    if (file.size > LARGEST_FILE) return setFailure("large");
    const name = spec.files.name.value.replace(/[^/]*$/, () => file.name);
    try {
      await ask("saved", request({ import: { bytes: await base64Of(file) } }, { name }));
      await readGallery();
      use({ file: name });
    } catch (error) {
      setFailure(problemsOf(error));
    }
  };
  const table = read.value;
  const add = () => {
    if (table) spec.edit(table.edits, { variant: null });
    onClose();
  };
  const sheets = (gallery.value?.sheets ?? []).filter(
    (name) => !spec.includes.value.includes(name),
  );
  const headings = [...new Set([...(table?.unknown ?? []), ...Object.keys(meanings)])].sort();
  const rows = table?.rows ?? 0;
  return (
    <Dialog
      title={say("Paste or import a table")}
      verb={rows ? say("Take in {rows} {rows|row|rows}", { rows }) : say("Add")}
      isBlocked={!rows || !read.isCurrent}
      onSubmit={add}
      onClose={onClose}
    >
      <Labelled
        label={say("Paste cells from a spreadsheet, with their headings and the names first")}
      >
        <textarea
          rows={5}
          wrap="off"
          value={"text" in source ? source.text : ""}
          onInput={(event) => use({ text: event.currentTarget.value })}
        />
      </Labelled>
      <Labelled label={say("Or copy a spreadsheet into the project")}>
        <input
          type="file"
          accept=".csv,.tsv,.xlsx,.xlsm,.ods"
          onChange={(event) => void upload(event.currentTarget.files?.[0])}
        />
      </Labelled>
      {sheets.length > 0 && (
        <Choose
          label={say("Or use one that is there")}
          options={[{ value: "", label: "—" }, ...sheets.map((value) => ({ value, label: value }))]}
          value={"file" in source ? source.file : ""}
          onPick={(file) => use(file ? { file } : { text: "" })}
        />
      )}
      {("file" in source || (IS_STANDALONE && failure.length > 0)) && (
        <p class="aside">
          {IS_STANDALONE
            ? say(
                "The project keeps a copy. To replace it with a newer one, use “Open files” on the start page.",
              )
            : say("The spreadsheet is only read. Whenever you save it, the answers follow.")}
        </p>
      )}
      {headings.length > 0 && (
        <p>{say("These headings are not stats of this game. Say what each one is.")}</p>
      )}
      <div class="line">
        {headings.map((heading) => (
          <Choose
            key={heading}
            label={heading}
            options={[{ value: "", label: say("a note, for the tables") }, ...keys]}
            value={meanings[heading] ?? ""}
            onPick={(key) => setMeanings({ ...meanings, [heading]: key })}
          />
        ))}
      </div>
      {failure === "large" ? (
        <p role="alert" class="problem">
          {say("That file is too large. Save the sheet of monsters on its own.")}
        </p>
      ) : (
        <Problems problems={[...failure, ...read.problems]} />
      )}
    </Dialog>
  );
}
