// The TOML of the spec, or of a file that it includes.

import { useMemo } from "preact/hooks";

import { useSpec } from "../form/editing";
import { say } from "../say";
import { ask } from "../session/host";
import { Code } from "../ui/code";
import { Choose, Problems, useAsked } from "../ui/widgets";

export interface TextPlace {
  file?: string;
  line?: number;
}

export function TextPane({
  place,
  onPlace,
}: {
  place: TextPlace;
  onPlace: (place: TextPlace) => void;
}) {
  const spec = useSpec();
  const files = [
    spec.files.name.value,
    ...spec.includes.value.filter((name) => /\.toml$/i.test(name)),
  ];
  const file = files.find((name) => name === place.file) ?? spec.files.name.value;
  const text = spec.files.texts.value[file];
  const opening = useAsked(file, async () => text ?? spec.files.open(file));
  const all = spec.answer.problems.value;
  const problems = useMemo(() => all.filter((problem) => problem.file === file), [all, file]);
  const goTo = useMemo(() => (place.line ? { line: place.line } : null), [place]);
  const complete = async (after: string) =>
    (await ask("completions", spec.request({ complete: { cursor: { after } } }))).options;
  return (
    <>
      {files.length > 1 && (
        <Choose
          label={say("File")}
          options={files.map((value) => ({ value, label: value }))}
          value={file}
          onPick={(file) => onPlace({ file })}
        />
      )}
      <Problems problems={opening.problems} />
      {text !== undefined && (
        <Code
          key={file}
          language="toml"
          label={say("The text of {file}", { file })}
          text={text}
          onType={(text) => spec.type(file, text)}
          {...{ problems, goTo, complete }}
        />
      )}
    </>
  );
}
