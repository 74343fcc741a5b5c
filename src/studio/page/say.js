// The page's words. Their English is inline, and their Russian is in the program's one catalogue.

import { language } from "./preferences.js";

/** By language, and then by key. @type {Record<string, Map<string, string> | undefined>} */
const translations = {};

/** The order in which a text lists its plural forms. A fraction takes the second. */
const FORMS = { en: ["one", "other"], ru: ["one", "few", "many"] };

/** @param {Replies["catalogue"]} catalogue */
export function learn({ russian }) {
  translations.ru = new Map(Object.entries(russian));
}

/**
 * As the program's `text!`: `{name}` stands for a value, `{name|trial|trials}` for the form that
 * goes with that number, and a key's `context::` tells apart what Russian says differently.
 * @param {string} key @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  const translated = translations[language()]?.get(key);
  const spoken = translated === undefined ? "en" : language();
  const template = translated ?? key.replace(/^.*?::/, "");
  return template.replace(/\{\{|\}\}|\{(.*?)\}/g, (brace, /** @type {string=} */ inside) => {
    if (inside === undefined) return brace.charAt(0);
    const [name = "", ...forms] = inside.split("|");
    const value = values[name];
    if (value === undefined) throw new Error(`"${key}" is given no "${name}"`);
    if (forms.length === 0) return value.toLocaleString(spoken);
    const form = FORMS[spoken].indexOf(new Intl.PluralRules(spoken).select(Number(value)));
    return forms[form < 0 ? 1 : form] ?? "";
  });
}
