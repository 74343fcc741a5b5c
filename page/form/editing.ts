// What a control needs to change its key, and to keep what is typed while the text catches up.

import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";

import type { FormField, SpecEdit } from "../messages";
import type { OpenSpec } from "../session/spec";

export const SpecContext = createContext<OpenSpec | null>(null);
/** The edits that copy in a preset's list, before something in that list is changed. */
export const PreludeContext = createContext<SpecEdit[]>([]);

export function useSpec() {
  const spec = useContext(SpecContext);
  if (!spec) throw new Error("no spec is open");
  return spec;
}

export type Edit = Omit<SpecEdit, "path"> & Partial<SpecEdit>;

export function fileOf({ home }: Pick<FormField, "home">) {
  return home.in === "file" ? home.name : undefined;
}

/** With `isRepeated`, edits in a row are one step to undo. */
export function useEdit(field: Pick<FormField, "id" | "path" | "home">) {
  const [spec, prelude] = [useSpec(), useContext(PreludeContext)];
  return (edit: Edit, isRepeated = false) => {
    // Axes and variants are the spec's, wherever the key is defined.
    const isOverride = ["sweep", "unsweep"].includes(edit.op) || spec.variant.value !== null;
    spec.edit([...(edit.op === "unsweep" ? [] : prelude), { path: field.path, ...edit }], {
      file: isOverride ? undefined : fileOf(field),
      field: isRepeated ? field.id : undefined,
    });
  };
}

/** `value`, or what the user has put in its place, until they leave and the form has caught up. */
export function useHeld<Value>(id: string, value: Value) {
  const spec = useSpec();
  const [held, setHeld] = useState<{ value: Value; jumps: number } | null>(null);
  const jumps = spec.files.jumps.value;
  const isOver = () =>
    spec.isSettled.value && spec.typingIn.value !== id && spec.refusal.value?.field !== id;
  const isHeld = held?.jumps === jumps && !isOver();
  if (held && !isHeld) setHeld(null);
  return [isHeld ? held.value : value, (value: Value) => setHeld({ value, jumps })] as const;
}

/** For a box that is typed in. An empty one changes nothing until it is left. */
export function useTyped(
  id: string,
  text: string,
  write: (typed: string) => void,
  clear?: () => void,
) {
  const [spec, [shown, hold]] = [useSpec(), useHeld(id, text)];
  return {
    text: shown,
    onType: (typed: string) => {
      spec.typingIn.value = id;
      hold(typed);
      if (typed.trim()) write(typed);
    },
    onFocus: (hasFocus: boolean) => {
      if (hasFocus || spec.typingIn.value !== id) return;
      if (!shown.trim()) clear?.();
      spec.typingIn.value = null;
    },
  };
}

export function inputProps({ text, onType, onFocus }: ReturnType<typeof useTyped>) {
  return {
    value: text,
    autocomplete: "off",
    onInput: (event: { currentTarget: { value: string } }) => onType(event.currentTarget.value),
    onBlur: () => onFocus(false),
  };
}

/** A name like `wanted` that is not among `taken`. */
export function freeName(wanted: string, taken: string[], separator = "-") {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}${separator}${number}`;
  return name;
}
