// The page's words. Their English is inline, and their Russian is in the program's one catalogue.

import { signal } from "@preact/signals";

import { isRussian } from "./preferences";

export const russian = signal<Partial<Record<string, string>>>({});

/** The order in which a text lists its plural forms. A fraction takes the second. */
const FORMS = { en: ["one", "other"], ru: ["one", "few", "many"] };

/**
 * As the program's `text!`: `{name}` stands for a value, `{name|trial|trials}` for the form that
 * goes with that number, and a key's `context::` tells apart what Russian says differently.
 */
export function say(key: string, values: Record<string, string | number> = {}) {
  const translated = isRussian.value ? russian.value[key] : undefined;
  const spoken = translated === undefined ? "en" : "ru";
  const template = translated ?? key.replace(/^.*?::/, "");
  return template.replace(/\{\{|\}\}|\{(.*?)\}/g, (brace, inside?: string) => {
    if (inside === undefined) return brace.charAt(0);
    const [name = "", ...forms] = inside.split("|");
    const value = values[name];
    if (value === undefined) throw new Error(`"${key}" is given no "${name}"`);
    if (forms.length === 0) return value.toLocaleString(spoken);
    const form = FORMS[spoken].indexOf(new Intl.PluralRules(spoken).select(Number(value)));
    return forms[form < 0 ? 1 : form] ?? "";
  });
}
