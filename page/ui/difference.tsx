// The lines in which two texts differ, with a few round them.

import { structuredPatch } from "diff";

import { say } from "../say";

export function Difference({ old, now }: { old: string; now: string }) {
  const { hunks } = structuredPatch("", "", old, now, "", "", { context: 2 });
  if (hunks.length === 0) return <p class="aside">{say("The texts are the same.")}</p>;
  const line = (text: string, at: number) => {
    const Tag = text.startsWith("+") ? "ins" : text.startsWith("-") ? "del" : "span";
    return text.startsWith("\\") ? null : <Tag key={at}>{text}</Tag>;
  };
  return (
    <div class="difference" tabindex={0} role="group" aria-label={say("What differs")}>
      {hunks.map((hunk) => (
        <pre key={hunk.oldStart}>{hunk.lines.map(line)}</pre>
      ))}
    </div>
  );
}
