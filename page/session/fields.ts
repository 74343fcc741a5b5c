// Finds a form's fields, and the one that each problem is about.

import type { FormField, PathStep, PlacedProblem, SpecForm } from "../messages";

export type Pane = "setup" | "monsters" | "rules" | "compare" | "report" | "text";

export function panesOf(form: SpecForm): [Pane, FormField[]][] {
  return [
    ["setup", [...form.about, ...form.setup]],
    ["monsters", form.presets ? [form.presets] : []],
    ["rules", form.rules],
    ["report", [...form.report, ...form.run]],
  ];
}

export function flattened(fields: FormField[]): FormField[] {
  return fields.flatMap((field) => [field, ...flattened(field.children)]);
}

export function allFields(form: SpecForm | null) {
  return form ? flattened(panesOf(form).flatMap(([, fields]) => fields)) : [];
}

export const folded = (step: PathStep) => String(step).toLowerCase().replace(/[-\s]/g, "_");

/** The path of the key that a problem marks, without the table of overrides that it may be in. */
function meant({ path, key }: PlacedProblem) {
  const skipped = { sweep: 1, set: 1, variants: 2 }[String(path[0])] ?? 0;
  const written = path.slice(skipped).map(folded);
  const read = key.split(".").map(folded);
  return key && read.length >= written.length ? read : written;
}

/** The innermost field on the problem's way, and whether it is the very one that is marked. */
export function fieldOf(fields: FormField[], problem: PlacedProblem) {
  const path = meant(problem);
  const isOnTheWay = (field: FormField) =>
    field.path.every((step, at) => folded(step) === path[at]);
  const field = fields
    .filter(isOnTheWay)
    .sort((one, other) => one.path.length - other.path.length)
    .at(-1);
  return { field, isExact: field?.path.length === path.length };
}

export function placeProblems(form: SpecForm | null, problems: PlacedProblem[]) {
  const [placed, fields] = [
    new Map<string, PlacedProblem[]>(),
    problems.length ? allFields(form) : [],
  ];
  for (const problem of problems) {
    const id = fieldOf(fields, problem).field?.id;
    if (id !== undefined) placed.set(id, [...(placed.get(id) ?? []), problem]);
  }
  return placed;
}

/** Where the field `id` stands and what it is, if the form has it. */
export function standing(form: SpecForm | null, id: string | null) {
  if (id === null) return undefined;
  const fields = allFields(form);
  const field = fields.find((field) => field.id === id);
  const siblings = fields.find(({ children }) =>
    children.some((child) => child === field),
  )?.children;
  return field && [field.control, siblings?.indexOf(field)].join();
}
