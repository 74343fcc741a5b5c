// What keeps the spec from running. It stays in view, with the way to each fault.

import { useSpec } from "../form/editing";
import type { PlacedProblem } from "../messages";
import { say } from "../say";
import { allFields, fieldOf } from "../session/fields";
import { ProblemNote } from "../ui/widgets";

export function ProblemList({ onShow }: { onShow: (problem: PlacedProblem) => void }) {
  const spec = useSpec();
  const [problems, fields] = [spec.answer.problems.value, allFields(spec.form.value)];
  if (problems.length === 0) return null;
  const note = (problem: PlacedProblem, at: number) => {
    const { file, line, path, isMissing } = problem;
    // A key that nothing reads any more has no field to clear it by.
    const isStray =
      path.length > 0 &&
      !isMissing &&
      (!fieldOf(fields, problem).isExact || typeof path.at(-1) === "number");
    const remove = () =>
      spec.edit([{ op: "remove", path }], { file: file ?? undefined, variant: null });
    return (
      <ProblemNote key={at} problem={problem}>
        <p class="line">
          {line !== null && (
            <button type="button" class="small" onClick={() => onShow(problem)}>
              {say("Show")}
            </button>
          )}
          {isStray && (
            <button type="button" class="small" onClick={remove}>
              {say("Remove it")}
            </button>
          )}
          {file && (
            <span class="hint">
              {line === null ? file : say("{file}, line {line}", { file, line })}
            </span>
          )}
        </p>
      </ProblemNote>
    );
  };
  return (
    <div class="problem-list" role="region" tabindex={0} aria-label={say("Errors")}>
      {problems.map(note)}
    </div>
  );
}
