// The keys that can be given several values, under the names of their owners.

import type { FormField, SpecForm } from "../messages";
import { say } from "../say";
import type { PickerOption } from "../ui/widgets";

export type VariableKey = PickerOption & { field: FormField };

export function variableKeys(form: SpecForm): VariableKey[] {
  const keys = (fields: FormField[], group: string, depth: number): VariableKey[] => {
    const usualFirst = [...fields].sort((one, other) => Number(other.isMain) - Number(one.isMain));
    return usualFirst.flatMap((field) => {
      if (field.control === "table" && !field.axis) {
        return keys(
          field.children,
          depth > 1 ? `${group}: ${field.label}` : field.label,
          depth + 1,
        );
      }
      const isVariable =
        ["number", "choice", "flag"].includes(field.control) && field.sweep !== null;
      return isVariable
        ? [
            {
              value: field.id,
              label: depth > 0 ? `${field.label} (${group})` : field.label,
              group,
              field,
            },
          ]
        : [];
    });
  };
  return keys(
    [...form.setup, ...(form.presets ? [form.presets] : []), ...form.rules],
    say("The situation"),
    0,
  );
}
